"""Surveys and the deal finder."""
