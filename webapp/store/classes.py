"""Live classes, their students, and the answers to their questions."""

import time
from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from simulation import limits
from webapp.store.current import db
from webapp.store.database import days_ago, let_others_in
from webapp.store.seats import erase_old_names, has_list
from webapp.store.teachers import ACTED_FOR

#: A class's phase: at the teacher's table, in a round, or going over one of a round's puzzles.
AT_TABLE, IN_ROUND, WHAT_WAS_TAPPED, ANSWER_SHOWN = "", "round", "tapped", "reason"
#: The scoreboard of a round that has ended.
FINAL_SCORES = "board"
#: Everyone is playing the class's latest race.
PLAYING = "playing"
#: In place of its teacher, for a class that is gone but whose many answers are still being deleted.
_DELETED = "deleted"
_LARGE_TABLES = ("class_round_answers", "class_scores", "own_levels", "answers")


class StoredClass(NamedTuple):
    code: str
    teacher: str
    teacher_key: str
    link: str
    question: int = 0
    is_open: bool = False
    revision: int = 0
    phase: str = AT_TABLE
    round: int = 0
    position: int = 0  #: the puzzle being gone over
    level: int = 0  #: that puzzle's
    name: str = ""
    seating: int = 0  #: goes up whenever a device may have lost its number
    is_finished: bool = False  #: for today
    has_guests: bool = False  #: whether other devices were let in
    what_ifs: str = ""  #: the links to the last few, the latest first, with spaces between
    touched: float = 0  #: when it was last used

    @property
    def is_asking(self) -> bool:
        """Whether students have something of their own to do: a round, a game or a question."""
        return self.phase in (IN_ROUND, PLAYING) or (self.phase == AT_TABLE and bool(self.is_open))

    @property
    def kept_until(self) -> date:
        """The last day on which it is sure to be there, if it is not used again."""
        return date.fromtimestamp(self.touched) + timedelta(limits.CLASS_IDLE_DAYS - 1)


class StoredQuestion(NamedTuple):
    number: int
    link: str
    started: float | None
    is_revealed: bool


COLUMNS = ", ".join(StoredClass._fields)
VALUES = ", ".join(f":{field}" for field in StoredClass._fields)


def get(code: str) -> StoredClass | None:
    rows = db.read(
        f"SELECT {COLUMNS} FROM classes WHERE code = ? AND teacher != ?", [code, _DELETED]
    )
    return StoredClass(*rows[0]) if rows else None


def taught_by(device: str, most: int) -> list[StoredClass]:
    sql = f"SELECT {COLUMNS} FROM classes WHERE teacher IN {ACTED_FOR} ORDER BY touched DESC"
    rows = db.read(f"{sql} LIMIT :most", {"device": device, "most": most})
    return [StoredClass(*row) for row in rows]


def unfinished() -> dict[str, float]:
    """Give each class that has not finished for today, and when it last moved."""
    return dict(db.read("SELECT code, touched FROM classes WHERE NOT is_finished"))


def change(code: str, **values: object) -> None:
    assert values.keys() <= set(StoredClass._fields)
    columns = ", ".join(f"{name} = :{name}" for name in values)
    db.write(f"UPDATE classes SET {columns} WHERE code = :code", {**values, "code": code})


def add(row: StoredClass) -> bool:
    """Store a new class, unless its code is taken."""
    sql = f"INSERT OR IGNORE INTO classes ({COLUMNS}) VALUES ({VALUES})"
    return db.write(sql, row._replace(touched=time.time())._asdict())


def move(code: str, link: str, is_open: bool, about: str) -> None:
    """Show another step. A question is known by the link that it is `about`."""
    if about and all(one.link != about for one in questions(code)):
        add_question(code, about)
    db.write(
        "UPDATE classes SET link = :link, is_open = :is_open, phase = '', question = IFNULL("
        "(SELECT MAX(question) FROM questions WHERE code = :code AND link = :about), question), "
        "revision = revision + 1, is_finished = 0, touched = :now "
        "WHERE code = :code AND (link != :link OR phase != '' OR is_finished)",
        {"code": code, "link": link, "is_open": is_open, "about": about, "now": time.time()},
    )


def add_question(code: str, about: str) -> None:
    db.write(
        "INSERT INTO questions (code, question, link, started) SELECT code, 1 + MAX(question, "
        "(SELECT IFNULL(MAX(question), 0) FROM questions WHERE code = :code)), :about, :now "
        "FROM classes WHERE code = :code",
        {"code": code, "about": about, "now": time.time()},
    )


def questions(code: str) -> list[StoredQuestion]:
    sql = "SELECT question, link, started, is_revealed FROM questions WHERE code = ? ORDER BY 1"
    return [StoredQuestion(*row) for row in db.read(sql, [code])]


def reveal(code: str, about: str) -> None:
    sql = "UPDATE questions SET is_revealed = 1 WHERE code = ? AND link = ?"
    db.write(sql, [code, about])


def set_phase(code: str, phase: str, round_: int, level: int = 0, position: int = 0) -> None:
    db.write(
        "UPDATE classes SET phase = ?, round = ?, level = ?, position = ?, "
        "revision = revision + 1, is_finished = 0, touched = ? WHERE code = ?",
        [phase, round_, level, position, time.time(), code],
    )


def label(code: str, student: str) -> int | None:
    sql = "SELECT label FROM students WHERE code = ? AND student = ?"
    return next((label for (label,) in db.read(sql, [code, student])), None)


def enrol(code: str, student: str) -> None:
    db.write(
        "INSERT OR IGNORE INTO students (code, student, label) "
        "SELECT :code, :student, IFNULL(MAX(label), 0) + 1 FROM students WHERE code = :code",
        {"code": code, "student": student},
    )


def keep_alive(code: str) -> None:
    db.write("UPDATE classes SET touched = ? WHERE code = ?", [time.time(), code])


def answers_to(code: str, question: int) -> dict[int, str]:
    """Give each choice, by its student's label."""
    rows = db.read(
        "SELECT label, choice FROM answers JOIN students USING (code, student) "
        "WHERE code = ? AND question = ? ORDER BY label",
        [code, question],
    )
    return dict(rows)


def answer(code: str, question: int, student: str, choice: str) -> bool:
    """Record or change a student's answer, if that question is still open."""
    return db.write(
        "INSERT OR REPLACE INTO answers (code, student, question, choice) "
        "SELECT code, :student, question, :choice FROM classes "
        "WHERE code = :code AND question = :question AND is_open AND phase = ''",
        {"code": code, "question": question, "student": student, "choice": choice},
    )


def answers_of(code: str, student: str) -> dict[int, str]:
    """His choice, by question."""
    sql = "SELECT question, choice FROM answers WHERE code = ? AND student = ?"
    return dict(db.read(sql, [code, student]))


def choice_of(row: StoredClass, student: str) -> str | None:
    """His answer to the class's latest question."""
    sql = "SELECT choice FROM answers WHERE code = ? AND question = ? AND student = ?"
    return next((choice for (choice,) in db.read(sql, [row.code, row.question, student])), None)


def tally(row: StoredClass) -> Counter[str]:
    """With a list, count only those on it. Anyone else may answer again under a listed number."""
    rows = db.read(
        "SELECT choice, COUNT(*) FROM answers LEFT JOIN students USING (code, student) "
        "WHERE code = ? AND question = ? AND (is_listed OR NOT ?) GROUP BY choice",
        [row.code, row.question, has_list(row.code)],
    )
    return Counter(dict(rows))


def tally_about(code: str, about: str) -> Counter[str]:
    """Count the latest answers to the question at a link."""
    asked, row = [one.number for one in questions(code) if one.link == about], get(code)
    return tally(row._replace(question=asked[-1])) if row and asked else Counter()


def delete(code: str) -> None:
    """Delete a class and its names at once, and then its answers, which may take seconds."""
    with db.transaction():
        sql = "UPDATE classes SET teacher = ?, name = '', touched = 0 WHERE code = ?"
        db.write(sql, [_DELETED, code])
        for table in ("students", "devices"):
            db.write(f"DELETE FROM {table} WHERE code = ?", [code])
    erase_old_names()
    for table in _LARGE_TABLES:
        db.delete_gradually(table, "code = ?", [code])
    db.write("DELETE FROM classes WHERE code = ?", [code])
    db.empty_log()


def delete_idle() -> None:
    """This also finishes any deletion that a stop cut short."""
    sql = "SELECT code FROM classes WHERE touched < ? LIMIT 1"
    while found := db.read(sql, [days_ago(limits.CLASS_IDLE_DAYS)]):
        delete(*found[0])
        let_others_in()
