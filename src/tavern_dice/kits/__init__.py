"""A folder for each game, with all that is its own but its rules."""
