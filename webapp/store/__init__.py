"""What the server keeps, in one SQLite file. All the SQL is here."""
