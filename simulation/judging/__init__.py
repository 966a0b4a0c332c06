"""Reading decks, and judging them."""
