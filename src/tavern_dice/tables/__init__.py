"""The one stateful service: hosted tables, their seats, keys, timers, NPCs, dice and storage."""
