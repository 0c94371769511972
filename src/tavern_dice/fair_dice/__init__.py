"""Seals, which let anyone check that a table's dice were fixed before the round."""
