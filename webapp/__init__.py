"""The web app and the command line. Importing this package loads neither."""
