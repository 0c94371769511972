"""Tables that are live: who is watching, the clocks for NPCs and timers, and worker processes."""
