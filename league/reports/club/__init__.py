"""A club and its people, across events."""
