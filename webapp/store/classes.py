"""Live classes, their students, and the answers to their questions."""

import time
from collections import Counter
from typing import NamedTuple

from simulation import limits
from webapp.store.database import Database, days_ago

#: A class's phase: at the teacher's table, in a round, or going over one of a round's puzzles.
AT_TABLE, IN_ROUND, WHAT_WAS_TAPPED, THE_REASON = "", "round", "tapped", "reason"
#: The scoreboard of a round that has ended.
LAST_LOOK = "board"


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
    position: int = 0

    @property
    def puzzle(self) -> int:
        """The number of the one being gone over, which the released schema calls a position."""
        return self.position


class StoredQuestion(NamedTuple):
    link: str
    started: float | None
    is_revealed: bool


COLUMNS = ", ".join(StoredClass._fields)
VALUES = ", ".join(f":{field}" for field in StoredClass._fields)


class ClassStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def get(self, code: str) -> StoredClass | None:
        rows = self.database.read(f"SELECT {COLUMNS} FROM classes WHERE code = ?", [code])
        return StoredClass(*rows[0]) if rows else None

    def taught_by(self, teacher: str, most: int) -> list[str]:
        sql = "SELECT code FROM classes WHERE teacher = ? ORDER BY touched DESC LIMIT ?"
        return [row["code"] for row in self.database.read(sql, [teacher, most])]

    def add(self, row: StoredClass) -> bool:
        """Store a new class, unless its code is taken."""
        sql = f"INSERT OR IGNORE INTO classes ({COLUMNS}, touched) VALUES ({VALUES}, :now)"
        return bool(self.database.write(sql, row._asdict() | {"now": time.time()}))

    def move(self, code: str, link: str, is_open: bool, about: str = "") -> None:
        """Show another step. A question is known by the link that it is `about`."""
        values = {"code": code, "link": link, "is_open": is_open, "now": time.time()}
        values["about"] = about or (link if is_open else "")
        if values["about"]:
            self.database.write(
                "INSERT OR IGNORE INTO questions (code, question, link, started) "
                "SELECT code, 1 + MAX(question, "
                "(SELECT IFNULL(MAX(question), 0) FROM questions WHERE code = :code)), "
                ":about, :now FROM classes WHERE code = :code",
                values,
            )
        self.database.write(
            "UPDATE classes SET link = :link, is_open = :is_open, phase = '', question = IFNULL("
            "(SELECT question FROM questions WHERE code = :code AND link = :about), question), "
            "revision = revision + 1, touched = :now "
            "WHERE code = :code AND (link != :link OR phase != '')",
            values,
        )

    def questions(self, code: str) -> list[StoredQuestion]:
        sql = "SELECT link, started, is_revealed FROM questions WHERE code = ? ORDER BY question"
        return [StoredQuestion(*row) for row in self.database.read(sql, [code])]

    def reveal(self, code: str, about: str) -> None:
        sql = "UPDATE questions SET is_revealed = 1 WHERE code = ? AND link = ?"
        self.database.write(sql, [code, about])

    def set_phase(self, code: str, phase: str, round_: int, position: int = 0) -> None:
        self.database.write(
            "UPDATE classes SET phase = ?, round = ?, position = ?, revision = revision + 1, "
            "touched = ? WHERE code = ?",
            [phase, round_, position, time.time(), code],
        )

    def label(self, code: str, student: str) -> int | None:
        sql = "SELECT label FROM students WHERE code = ? AND student = ?"
        rows = self.database.read(sql, [code, student])
        return int(rows[0]["label"]) if rows else None

    def enrol(self, code: str, student: str) -> None:
        self.database.write(
            "INSERT OR IGNORE INTO students (code, student, label) "
            "SELECT :code, :student, IFNULL(MAX(label), 0) + 1 FROM students WHERE code = :code",
            {"code": code, "student": student},
        )

    def labels(self, code: str) -> list[int]:
        sql = "SELECT label FROM students WHERE code = ? ORDER BY label"
        return [row["label"] for row in self.database.read(sql, [code])]

    def keep_alive(self, code: str) -> None:
        self.database.write("UPDATE classes SET touched = ? WHERE code = ?", [time.time(), code])

    def every_answer(self, code: str) -> list[tuple[str, int, str]]:
        """The link that each question was about, the student's label, and his choice."""
        rows = self.database.read(
            "SELECT link, label, choice FROM answers JOIN questions USING (code, question) "
            "JOIN students USING (code, student) WHERE code = ? ORDER BY question, label",
            [code],
        )
        return [(link, label, choice) for link, label, choice in rows]

    def hand_over(self, code: str, teacher: str) -> None:
        self.database.write("UPDATE classes SET teacher = ? WHERE code = ?", [teacher, code])

    def answer(self, code: str, question: int, student: str, choice: str) -> bool:
        """Record or change a student's answer, if that question is still open."""
        return bool(
            self.database.write(
                "INSERT OR REPLACE INTO answers (code, student, question, choice) "
                "SELECT code, ?, question, ? FROM classes "
                "WHERE code = ? AND question = ? AND is_open AND phase = ''",
                [student, choice, code, question],
            )
        )

    def answer_of(self, row: StoredClass, student: str) -> str:
        sql = "SELECT choice FROM answers WHERE code = ? AND question = ? AND student = ?"
        found = self.database.read(sql, [row.code, row.question, student])
        return str(found[0]["choice"]) if found else ""

    def answers_of(self, code: str, student: str) -> dict[int, str]:
        """His choice, by question."""
        sql = "SELECT question, choice FROM answers WHERE code = ? AND student = ?"
        return dict(map(tuple, self.database.read(sql, [code, student])))

    def tally(self, row: StoredClass) -> Counter[str]:
        sql = "SELECT choice, COUNT(*) FROM answers WHERE code = ? AND question = ? GROUP BY choice"
        return Counter(dict(map(tuple, self.database.read(sql, [row.code, row.question]))))

    def delete(self, code: str) -> None:
        self.database.write("DELETE FROM classes WHERE code = ?", [code])

    def delete_idle(self) -> None:
        self.database.write(
            "DELETE FROM classes WHERE touched < ?", [days_ago(limits.CLASS_IDLE_DAYS)]
        )
