"""Putting a lesson of one's own together."""
