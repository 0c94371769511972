"""Knucklebones: five d10 each, with betting."""
