"""The record of a game, exactly as it is stored."""
