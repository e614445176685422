"""A club, its people and its upkeep."""
