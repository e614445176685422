"""Euchre and tournament arithmetic: pure, typed, and free of Django."""
