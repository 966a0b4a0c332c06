"""Watching a deal or a lesson."""
