"""Knucklebones, solved backwards from the showdown."""
