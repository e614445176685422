"""Setting an event up: its settings, entries and stages."""
