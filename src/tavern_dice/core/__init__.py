"""Money, seats, steps and the small protocol that every game meets."""
