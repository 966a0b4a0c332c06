"""A moment as a picture, with no font and no language. The drawing libraries load on first use."""
