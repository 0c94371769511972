"""What a line means to the game, and which steps follow from the lines that have been heard."""
