"""Fixture leagues and seasons."""
