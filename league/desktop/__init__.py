"""What the icon runs on Windows: `start`, with a small window in place of a terminal.

Only `the_site.py` needs Django, so the window is up while that loads, and can say why if it doesn't.
"""
