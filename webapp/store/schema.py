"""The schema, as the changes that build it. Released changes are never edited: add another."""

#: Marks a SQLite file as ours. It spells "PaTa".
APPLICATION_ID = 0x50615461

#: A database with `PRAGMA user_version = n` has had the first n of these.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id       TEXT PRIMARY KEY,
        owner    TEXT NOT NULL,     -- a hash of the browser's cookie
        deal     TEXT NOT NULL,     -- the path of its permanent link
        rule_set TEXT NOT NULL,
        line     TEXT NOT NULL,     -- the choices made, as in a link
        step     INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        stops    TEXT NOT NULL,     -- the steps that undo and redo visit; empty when only watched
        revision INTEGER NOT NULL,
        slips    INTEGER NOT NULL,
        hints    INTEGER NOT NULL,
        quick    INTEGER NOT NULL,
        winnable INTEGER NOT NULL,
        touched  REAL NOT NULL      -- Unix time
    );
    CREATE INDEX games_by_owner ON games (owner);
    """,
)
