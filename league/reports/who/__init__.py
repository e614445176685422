"""The names that the resolver knows in each place."""
