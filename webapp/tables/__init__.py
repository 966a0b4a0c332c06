"""A deal on a table, whoever is looking at it."""
