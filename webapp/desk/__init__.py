"""The judge desk, and a table's downloads."""
