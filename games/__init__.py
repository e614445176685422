"""Euchre and tournament arithmetic: pure, typed, and free of Django."""

from games import former_names as former_names
