"""Seating and scoring an event."""
