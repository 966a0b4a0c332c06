"""The home page, and the ways to choose a deal."""
