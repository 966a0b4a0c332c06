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

    CREATE TABLE drafts (owner TEXT PRIMARY KEY, code TEXT NOT NULL, touched REAL NOT NULL);

    ALTER TABLE classes ADD phase TEXT NOT NULL DEFAULT '';       -- empty at the teacher's table
    ALTER TABLE classes ADD round INTEGER NOT NULL DEFAULT 0;     -- which of its rounds, from 1
    ALTER TABLE classes ADD position INTEGER NOT NULL DEFAULT 0;  -- the one being gone over
    CREATE TABLE questions (
        code     TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        question INTEGER NOT NULL,
        link     TEXT NOT NULL,        -- the step that it is about
        PRIMARY KEY (code, question),
        UNIQUE (code, link)
    );
    INSERT INTO questions
        SELECT code, question, substr(link, 1, instr(link, '&ask=') - 1) FROM classes
        WHERE instr(link, '&ask=');
    ALTER TABLE answers RENAME TO latest_answers;
    CREATE TABLE answers (
        code     TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        student  TEXT NOT NULL,
        question INTEGER NOT NULL,
        choice   TEXT NOT NULL,
        PRIMARY KEY (code, question, student)
    );
    INSERT INTO answers SELECT * FROM latest_answers;
    DROP TABLE latest_answers;
    CREATE TABLE students (
        code    TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        student TEXT NOT NULL,
        label   INTEGER NOT NULL,      -- from 1, in the order of joining
        PRIMARY KEY (code, student),
        UNIQUE (code, label)
    );
    INSERT INTO students SELECT code, student, row_number() OVER (PARTITION BY code) FROM answers;
    CREATE TABLE class_rounds (
        code   TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        round  INTEGER NOT NULL,
        game   TEXT NOT NULL,
        number INTEGER NOT NULL,
        level  INTEGER NOT NULL,
        PRIMARY KEY (code, round)
    );
    CREATE TABLE class_round_answers (
        code     TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        round    INTEGER NOT NULL,
        student  TEXT NOT NULL,
        position INTEGER NOT NULL,
        cards    TEXT NOT NULL,
        mistake  TEXT NOT NULL,
        PRIMARY KEY (code, round, student, position)
    ) WITHOUT ROWID;
    """,
    """
    -- On a class list, `student` is a seat's own key, and a device takes that seat for a while.
    ALTER TABLE students ADD is_listed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE students ADD name TEXT NOT NULL DEFAULT '';
    CREATE INDEX students_by_key ON students (student);
    CREATE INDEX students_listed ON students (code) WHERE is_listed;
    CREATE TABLE devices (
        device  TEXT NOT NULL,         -- a hash of the browser's cookie
        code    TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        student TEXT,                  -- null between one child and the next
        since   REAL NOT NULL,
        PRIMARY KEY (device, code)
    );
    CREATE INDEX devices_by_seat ON devices (code, student);

    ALTER TABLE questions ADD started REAL;  -- null if it was asked before this was kept
    ALTER TABLE questions ADD is_revealed INTEGER NOT NULL DEFAULT 0;
    UPDATE questions SET is_revealed = (code, question) NOT IN
        (SELECT code, question FROM classes WHERE is_open);
    ALTER TABLE class_rounds ADD started REAL;
    ALTER TABLE class_rounds ADD press TEXT NOT NULL DEFAULT '';  -- a hash of what started it

    -- What each student's answers in a round come to, so that a term's results are quick to read.
    CREATE TABLE class_scores (
        code     TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        student  TEXT NOT NULL,
        round    INTEGER NOT NULL,
        answered INTEGER NOT NULL,
        score    INTEGER NOT NULL,
        mistakes TEXT NOT NULL,        -- their kinds, run together
        PRIMARY KEY (code, student, round)
    ) WITHOUT ROWID;
    INSERT INTO class_scores
        SELECT code, student, round, COUNT(*), SUM(mistake = ''), group_concat(mistake, '')
        FROM class_round_answers GROUP BY code, student, round;
    CREATE TRIGGER score_an_answer AFTER INSERT ON class_round_answers BEGIN
        INSERT INTO class_scores
        VALUES (new.code, new.student, new.round, 1, new.mistake = '', new.mistake)
        ON CONFLICT (code, student, round) DO UPDATE SET answered = answered + 1,
            score = score + excluded.score, mistakes = mistakes || excluded.mistakes;
    END;

    ALTER TABLE drafts ADD removed TEXT NOT NULL DEFAULT '';  -- the last scene removed, for undo

    ALTER TABLE round_answers ADD is_retried INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD chances INTEGER NOT NULL DEFAULT 0;      -- second chances taken
    ALTER TABLE games ADD seconds REAL NOT NULL DEFAULT 0;
    ALTER TABLE games ADD hinted TEXT NOT NULL DEFAULT '';         -- the hints already counted
    ALTER TABLE games ADD played_on TEXT NOT NULL DEFAULT '';      -- a warning ignored: '57 lost'
    ALTER TABLE games ADD day INTEGER NOT NULL DEFAULT 0;          -- whose game it is, as 20270131
    ALTER TABLE games ADD began_on INTEGER NOT NULL DEFAULT 0;     -- on the player's calendar
    ALTER TABLE games ADD has_ended INTEGER NOT NULL DEFAULT 0;    -- at any time, from its start
    ALTER TABLE games ADD best TEXT NOT NULL DEFAULT '';           -- its best win, as in a link
    ALTER TABLE games ADD beat TEXT NOT NULL DEFAULT '';           -- a challenger's, likewise
    """,
    """
    ALTER TABLE drafts RENAME TO single_drafts;
    CREATE TABLE drafts (
        owner      TEXT NOT NULL,
        id         TEXT NOT NULL,
        code       TEXT NOT NULL,
        removed    TEXT NOT NULL,                -- the scenes to bring back, one to a line
        writers    TEXT NOT NULL DEFAULT '{}',   -- for each part of a scene, the last page to type
        is_deleted INTEGER NOT NULL DEFAULT 0,
        touched    REAL NOT NULL,
        PRIMARY KEY (owner, id)
    );
    INSERT INTO drafts (owner, id, code, removed, touched)
        SELECT owner, 'first', code, removed, touched FROM single_drafts;
    DROP TABLE single_drafts;

    ALTER TABLE classes ADD name TEXT NOT NULL DEFAULT '';
    ALTER TABLE classes ADD seating INTEGER NOT NULL DEFAULT 0;      -- goes up as numbers move
    ALTER TABLE classes ADD is_finished INTEGER NOT NULL DEFAULT 0;  -- for today
    ALTER TABLE classes ADD has_guests INTEGER NOT NULL DEFAULT 0;   -- other devices were let in
    ALTER TABLE classes ADD knows_way_back INTEGER NOT NULL DEFAULT 0;

    ALTER TABLE devices ADD round INTEGER NOT NULL DEFAULT 0;  -- the last for which it was tapped
    ALTER TABLE students ADD device TEXT NOT NULL DEFAULT '?'; -- in its last round; '' if free
    UPDATE students SET device = devices.device FROM devices
        WHERE (devices.code, devices.student) = (students.code, students.student);
    CREATE TABLE own_levels (          -- of those who do not do a round at its own level
        code    TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        round   INTEGER NOT NULL,
        student TEXT NOT NULL,
        level   INTEGER NOT NULL,
        PRIMARY KEY (code, round, student)
    ) WITHOUT ROWID;

    -- A step can now be asked about more than once.
    ALTER TABLE questions RENAME TO single_questions;
    CREATE TABLE questions (
        code        TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        question    INTEGER NOT NULL,
        link        TEXT NOT NULL,
        started     REAL,
        is_revealed INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (code, question)
    );
    INSERT INTO questions SELECT * FROM single_questions;
    DROP TABLE single_questions;

    CREATE TABLE record_links (
        key     TEXT PRIMARY KEY,  -- a hash of the secret in the link
        owner   TEXT NOT NULL,
        touched REAL NOT NULL
    );
    """,
    """
    -- The class's revision at his latest answer. Only one round is open at a time, so this orders
    -- a student's rounds with no trust in a clock. It is 0 for those done before it was kept.
    ALTER TABLE class_scores ADD done_at INTEGER NOT NULL DEFAULT 0;
    DROP TRIGGER score_an_answer;
    CREATE TRIGGER score_an_answer AFTER INSERT ON class_round_answers BEGIN
        INSERT INTO class_scores
        VALUES (new.code, new.student, new.round, 1, new.mistake = '', new.mistake,
            (SELECT revision FROM classes WHERE code = new.code))
        ON CONFLICT (code, student, round) DO UPDATE SET answered = answered + 1,
            score = score + excluded.score, mistakes = mistakes || excluded.mistakes,
            done_at = excluded.done_at;
    END;

    ALTER TABLE classes ADD level INTEGER NOT NULL DEFAULT 0;  -- of the puzzle being gone over
    UPDATE classes SET level = class_rounds.level FROM class_rounds
        WHERE (class_rounds.code, class_rounds.round) = (classes.code, classes.round);

    -- Tapped cards are written as in a link: "4.1-4.2-4.9", or "none" for No match.
    UPDATE round_answers SET cards = coalesce(nullif(replace(cards, ' ', '-'), ''), 'none');
    UPDATE class_round_answers SET cards = coalesce(nullif(replace(cards, ' ', '-'), ''), 'none');

    -- Games get typed columns. The functions called here are in conversions.py.
    ALTER TABLE games RENAME TO old_games;
    CREATE TABLE games (
        id        TEXT PRIMARY KEY,
        owner     TEXT NOT NULL,               -- a hash of the browser's cookie
        deal      TEXT NOT NULL,               -- its permanent link
        rule_set  TEXT NOT NULL,
        line      TEXT NOT NULL,               -- the choices made, as in a link
        step      INTEGER NOT NULL,
        -- Whether that step is the last. A replay could tell, but the home page sorts thousands
        -- of games into its two lists by this, and has no time to replay them.
        finished  INTEGER NOT NULL,
        touched   REAL NOT NULL,               -- Unix time
        dismissed INTEGER NOT NULL DEFAULT 0,

        -- A game that is only watched leaves the rest at their defaults.
        stops     TEXT NOT NULL DEFAULT '[]',  -- JSON: the steps that undo and redo visit
        revision  INTEGER NOT NULL DEFAULT 0,
        press     TEXT NOT NULL DEFAULT '',    -- a hash of the last request stored
        slips     INTEGER NOT NULL DEFAULT 0,
        chances   INTEGER NOT NULL DEFAULT 0,  -- second chances taken
        seconds   REAL NOT NULL DEFAULT 0,
        hinted    TEXT NOT NULL DEFAULT '[]',  -- JSON: a hash of each hint given
        day       INTEGER NOT NULL DEFAULT 0,  -- the date whose daily game it is, as 20270131
        began_on  INTEGER NOT NULL DEFAULT 0,  -- the player's date at her first move

        -- JSON: the line up to each match that she has picked at a choice, in the order picked.
        -- One that missed, or that she took back, is in no replay.
        picked   TEXT NOT NULL DEFAULT '[]',
        plays_on INTEGER NOT NULL DEFAULT 0,   -- whether she has gone on after losing by misses

        -- Whether she has ever played it from start to end, and her best win, or nulls. She may
        -- since have undone those moves and made others, so a replay cannot tell.
        has_ended    INTEGER NOT NULL DEFAULT 0,
        best_cards   INTEGER,
        best_chances INTEGER,
        best_slips   INTEGER,
        best_hints   INTEGER,
        best_seconds INTEGER,

        -- A challenger's score, or nulls.
        beat_cards   INTEGER,
        beat_chances INTEGER,
        beat_slips   INTEGER,
        beat_hints   INTEGER,
        beat_seconds INTEGER
    );
    INSERT INTO games SELECT
        id, owner, deal, rule_set, line, step, finished, touched, dismissed,
        stops_as_json(stops), revision,
        iif(press LIKE 'copy of %', '', press),
        slips, chances, seconds, hints_as_json(hinted, hints), day, began_on,
        '[]', 0,
        has_ended,
        score_part(best, 0), score_part(best, 1), score_part(best, 2),
        score_part(best, 3), score_part(best, 4),
        score_part(beat, 0), score_part(beat, 1), score_part(beat, 2),
        score_part(beat, 3), score_part(beat, 4)
    FROM old_games;
    -- Before schema 4 a win had no stored score, so work it out once.
    UPDATE games SET (has_ended, best_cards, best_chances, best_slips, best_hints, best_seconds)
        = (1, win.cards, 0, slips, win.hints, 0)
    FROM (
        SELECT id, hints, cards_dealt_in_win(deal, rule_set, line, stops, step) AS cards
        FROM old_games WHERE finished AND stops != '' AND best = '' AND won IS NOT 0
    ) AS win
    WHERE win.id = games.id AND win.cards;
    DROP TABLE old_games;
    CREATE INDEX games_by_owner ON games (owner);

    ALTER TABLE classes DROP knows_way_back;
    ALTER TABLE classes ADD what_ifs TEXT NOT NULL DEFAULT '';

    -- A lasting name for each scene, with spaces between. If it is empty they go by number.
    ALTER TABLE drafts ADD names TEXT NOT NULL DEFAULT '';

    CREATE TABLE teacher_links (
        teacher TEXT PRIMARY KEY,      -- as in `classes`, or an owner in `drafts`
        key     TEXT NOT NULL UNIQUE,  -- the secret in her link
        made    REAL NOT NULL
    );
    INSERT INTO teacher_links SELECT teacher, lower(hex(randomblob(16))), 0
        FROM (SELECT teacher FROM classes UNION SELECT owner FROM drafts);
    CREATE TABLE teachers_devices (    -- those that have opened a teacher's link
        device  TEXT NOT NULL,
        teacher TEXT NOT NULL REFERENCES teacher_links ON DELETE CASCADE,
        UNIQUE (device, teacher)
    );

    CREATE TABLE groups (
        id      TEXT PRIMARY KEY,
        key     TEXT NOT NULL,  -- with the id, it makes the link by which a newcomer gets in
        host    TEXT NOT NULL,  -- a hash of the browser's cookie
        touched REAL NOT NULL
    );
    CREATE TABLE members (
        group_id TEXT NOT NULL REFERENCES groups ON DELETE CASCADE,
        owner    TEXT NOT NULL,  -- a hash of the browser's cookie
        tag      TEXT NOT NULL,  -- random, to stand for him in links
        name     TEXT NOT NULL,
        joined   REAL NOT NULL,
        PRIMARY KEY (group_id, owner)
    );
    CREATE INDEX members_by_owner ON members (owner);

    CREATE TABLE races (             -- of a class or of a group
        id         TEXT PRIMARY KEY,
        class_code TEXT REFERENCES classes ON DELETE CASCADE,
        group_id   TEXT REFERENCES groups ON DELETE CASCADE,
        game       TEXT NOT NULL,
        link       TEXT NOT NULL,    -- where play begins; empty for a random deal each
        starts     REAL NOT NULL,
        is_timed   INTEGER NOT NULL, -- whether players see their clocks
        is_paused  INTEGER NOT NULL,
        added      INTEGER NOT NULL, -- games that the computer has played beside them
        added_won  INTEGER NOT NULL
    );
    CREATE INDEX races_by_class ON races (class_code, starts);
    CREATE INDEX races_by_group ON races (group_id, starts);
    CREATE TABLE entries (
        race   TEXT NOT NULL REFERENCES races ON DELETE CASCADE,
        player TEXT NOT NULL,        -- a member's hash, or a student's key
        game   TEXT NOT NULL UNIQUE, -- his row in `games`, which holds all of his result
        PRIMARY KEY (race, player)
    ) WITHOUT ROWID;
    """,
)
