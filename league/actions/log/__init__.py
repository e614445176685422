"""The frame round every change, and undoing one."""
