"""What an organizer sees of a whole event."""
