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
    """
    ALTER TABLE games ADD won INTEGER;  -- null for a game stored before this was kept
    ALTER TABLE games ADD press TEXT NOT NULL DEFAULT '';  -- a hash of the last request stored
    ALTER TABLE games ADD dismissed INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE round_answers (
        owner    TEXT NOT NULL,     -- a hash of the browser's cookie
        game     TEXT NOT NULL,
        number   INTEGER NOT NULL,
        level    INTEGER NOT NULL,
        position INTEGER NOT NULL,  -- from 1
        cards    TEXT NOT NULL,     -- those tapped, as "4.1 4.2 4.9"; empty for "No match"
        mistake  TEXT NOT NULL,     -- its kind; empty for a right answer
        seconds  REAL NOT NULL,
        day      INTEGER NOT NULL,  -- on the player's calendar when the page opened, as 20270131
        touched  REAL NOT NULL,
        PRIMARY KEY (owner, game, number, level, position)
    ) WITHOUT ROWID;
    """,
)
