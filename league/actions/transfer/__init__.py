"""Bringing files and backups in."""
