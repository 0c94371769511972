"""Devil Fives, solved backwards from ever larger offerings."""
