"""Scripts for setting up, and for making the files that are made from other files."""
