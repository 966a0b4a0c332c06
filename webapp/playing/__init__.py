"""Playing a whole game by hand."""
