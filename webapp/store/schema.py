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
    """
    CREATE TABLE classes (
        code        TEXT PRIMARY KEY,
        teacher     TEXT NOT NULL,     -- a hash of the browser's cookie
        teacher_key TEXT NOT NULL,     -- the secret in the teacher's link
        link        TEXT NOT NULL,     -- the permanent link to what the class sees
        question    INTEGER NOT NULL,  -- goes up with each question opened
        is_open     INTEGER NOT NULL,
        revision    INTEGER NOT NULL,
        touched     REAL NOT NULL
    );
    CREATE INDEX classes_by_teacher ON classes (teacher);
    CREATE TABLE answers (             -- only each browser's latest
        code     TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        student  TEXT NOT NULL,        -- a hash of the browser's cookie
        question INTEGER NOT NULL,
        choice   TEXT NOT NULL,
        PRIMARY KEY (code, student)
    );
    """,
)
