"""An event under way: its plans, rounds and games."""
