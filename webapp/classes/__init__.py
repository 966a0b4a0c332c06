"""A live class: its code, the table that it shares, and the streams that carry it."""
