"""Pictures, drawn with a font that comes with Upcard so that they look the same on any computer."""
