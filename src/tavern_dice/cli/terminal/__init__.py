"""Showing a table in a terminal, and asking the people at it."""
