"""Listening on the network, and what every request must pass."""
