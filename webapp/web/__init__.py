"""What any site needs. Nothing here knows of a game or an activity."""
