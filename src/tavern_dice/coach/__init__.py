"""What every game's solver has in common, and the coach who puts its answers into words."""
