"""The record of a change, and the plumbing of writes."""
