"""Pages that run an event."""
