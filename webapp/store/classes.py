"""Live classes, and the answers to each one's current question."""

import time
from collections import Counter
from typing import NamedTuple

from simulation import limits
from webapp.store.database import Database, days_ago


class StoredClass(NamedTuple):
    code: str
    teacher: str
    teacher_key: str
    link: str
    question: int = 0
    is_open: bool = False
    revision: int = 0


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

    def move(self, code: str, link: str, is_open: bool) -> None:
        """Show another step. A question newly opened starts with no answers."""
        self.database.write(
            "UPDATE classes SET link = :link, is_open = :is_open, question = question + :is_open, "
            "revision = revision + 1, touched = :now WHERE code = :code AND link != :link",
            {"code": code, "link": link, "is_open": is_open, "now": time.time()},
        )

    def hand_over(self, code: str, teacher: str) -> None:
        self.database.write("UPDATE classes SET teacher = ? WHERE code = ?", [teacher, code])

    def answer(self, code: str, question: int, student: str, choice: str) -> bool:
        """Record or change a student's answer, if that question is still open."""
        return bool(
            self.database.write(
                "INSERT OR REPLACE INTO answers (code, student, question, choice) "
                "SELECT code, ?, question, ? FROM classes "
                "WHERE code = ? AND question = ? AND is_open",
                [student, choice, code, question],
            )
        )

    def answer_of(self, row: StoredClass, student: str) -> str:
        sql = "SELECT choice FROM answers WHERE code = ? AND question = ? AND student = ?"
        found = self.database.read(sql, [row.code, row.question, student])
        return str(found[0]["choice"]) if found else ""

    def tally(self, row: StoredClass) -> Counter[str]:
        sql = "SELECT choice, COUNT(*) FROM answers WHERE code = ? AND question = ? GROUP BY choice"
        return Counter(dict(map(tuple, self.database.read(sql, [row.code, row.question]))))

    def delete(self, code: str) -> None:
        self.database.write("DELETE FROM classes WHERE code = ?", [code])

    def delete_idle(self) -> None:
        self.database.write(
            "DELETE FROM classes WHERE touched < ?", [days_ago(limits.CLASS_IDLE_DAYS)]
        )
