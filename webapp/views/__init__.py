"""One blueprint for each activity."""
