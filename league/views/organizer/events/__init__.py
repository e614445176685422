"""Pages that set an event up."""
