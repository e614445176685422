"""A league's sheets: its squads and its matches."""
