"""Contests between rounds: their entries and bets, and one module for each shape."""
