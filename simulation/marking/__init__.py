"""A course's files, and a row for each student."""
