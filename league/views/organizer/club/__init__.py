"""Pages about a club."""
