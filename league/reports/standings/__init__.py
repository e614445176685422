"""From an event's results to its order."""
