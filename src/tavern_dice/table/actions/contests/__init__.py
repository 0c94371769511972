"""Contests at a table: opening one, taking part in it, and playing it out."""
