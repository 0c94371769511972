"""A module for each command. Only the one that is run is loaded."""
