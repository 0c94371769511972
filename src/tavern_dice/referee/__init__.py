"""Keeping the turns and the pot for a game that is rolled and spoken in chat."""
