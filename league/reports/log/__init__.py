"""The log in words, and what rests on what."""
