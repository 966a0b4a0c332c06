"""Judge input and output: reading decks, judging them, and checking a solution."""
