"""A round on a table, and the one way of answering it, alone or in a class."""
