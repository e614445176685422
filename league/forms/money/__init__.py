"""Prizes and takings."""
