"""What keeps a poll cheap."""
