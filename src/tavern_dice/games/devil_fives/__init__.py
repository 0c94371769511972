"""Devil Fives: five d6 and a spun dagger."""
