"""The tavern's regulars: players whose choices the program makes."""
