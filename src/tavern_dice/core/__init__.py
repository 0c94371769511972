"""Money, seats, steps and the small protocol that both games meet."""
