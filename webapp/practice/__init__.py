"""Practice rounds, done alone."""
