"""The scene round the game: characters, cheating, drink and dens, shared by the table and the lab."""
