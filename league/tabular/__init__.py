"""Sortable tables."""
