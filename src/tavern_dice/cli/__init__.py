"""The `tavern-dice` command."""
