"""A deal, a lesson or a round as one HTML file, which needs no server."""
