"""A class's list, and which device is in which seat."""

import secrets
import time
from collections.abc import Mapping
from typing import NamedTuple

from simulation import limits
from webapp.store.current import db

#: Added to the number of a device that answered before there was a list, to clear the list's own.
BEFORE_THE_LIST = 1_000
_HAS_ANSWERED = (
    "(EXISTS (SELECT 1 FROM class_scores AS s "
    "WHERE s.code = :code AND s.student = students.student)"
    " OR student IN (SELECT student FROM answers WHERE code = :code))"
)


class Seat(NamedTuple):
    student: str
    label: int
    name: str
    is_listed: bool
    has_answered: bool


def has_list(code: str) -> bool:
    sql = "SELECT 1 FROM students WHERE code = ? AND is_listed LIMIT 1"
    return bool(db.read(sql, [code]))


def of_class(code: str) -> list[Seat]:
    """Those on the list, and any others who have answered."""
    rows = db.read(
        f"SELECT student, label, name, is_listed, {_HAS_ANSWERED} AS has_answered "
        "FROM students WHERE code = :code AND (is_listed OR has_answered) ORDER BY label",
        {"code": code},
    )
    return [Seat(*row) for row in rows]


def listed(code: str, number: str) -> str | None:
    sql = "SELECT student FROM students WHERE code = ? AND label = ? AND is_listed"
    return next((row["student"] for row in db.read(sql, [code, number])), None)


def set_list(code: str, names: Mapping[int, str]) -> None:
    """By number. Anyone else goes, unless he has answered."""
    values = {"code": code, "offset": BEFORE_THE_LIST}
    with db.transaction():
        if not has_list(code):
            # In two steps, since no two may share a number even for a moment.
            for number in ("-label", ":offset - label"):
                sql = f"UPDATE students SET label = {number} WHERE code = :code"
                db.write(sql, values)
        db.write(
            f"DELETE FROM students WHERE code = :code AND NOT {_HAS_ANSWERED} "
            f"AND NOT (is_listed AND label IN ({', '.join(map(str, map(int, names)))}))",
            values,
        )
        for label, name in names.items():
            db.write(
                "INSERT INTO students (code, student, label, name, is_listed) "
                "VALUES (?, ?, ?, ?, 1) ON CONFLICT (code, label) DO UPDATE SET name = ?",
                [code, secrets.token_hex(16), label, name, name],
            )


def seated(code: str, device: str) -> tuple[str, int] | None:
    """The key and the number of whoever has the device now."""
    rows = db.read(
        "SELECT student, label FROM devices JOIN students USING (code, student) "
        "WHERE device = ? AND code = ? AND since > ?",
        [device, code, time.time() - 3600 * limits.SEAT_HOURS],
    )
    return (rows[0]["student"], rows[0]["label"]) if rows else None


def to_pick_from(code: str, round_: int) -> list[tuple[int, int, bool]]:
    """Each number, how many puzzles it has answered in a round, and whether a device has it."""
    rows = db.read(
        "SELECT label, IFNULL(answered, 0), students.student IN "
        "(SELECT student FROM devices WHERE code = :code AND since > :since) "
        "FROM students LEFT JOIN class_scores AS s "
        "ON (s.code, s.round, s.student) = (:code, :round, students.student) "
        "WHERE students.code = :code AND is_listed ORDER BY label",
        {"code": code, "round": round_, "since": time.time() - 3600 * limits.SEAT_HOURS},
    )
    return list(map(tuple, rows))


def sit(code: str, device: str, student: str | None) -> None:
    """Any other device in that seat gives it up."""
    with db.transaction():
        _unseat(code, student)
        sql = "REPLACE INTO devices VALUES (?, ?, ?, ?)"
        db.write(sql, [device, code, student, time.time()])


def free(code: str, student: str, round_: int) -> None:
    """Take back his answers in one round."""
    with db.transaction():
        _unseat(code, student)
        for table in ("class_round_answers", "class_scores"):
            sql = f"DELETE FROM {table} WHERE code = ? AND round = ? AND student = ?"
            db.write(sql, [code, round_, student])


def remove(code: str, student: str) -> None:
    with db.transaction():
        for table in ("class_round_answers", "class_scores", "answers", "devices", "students"):
            sql = f"DELETE FROM {table} WHERE code = ? AND student = ?"
            db.write(sql, [code, student])


def classes_of(device: str, most: int) -> list[str]:
    """Those that a browser has joined as a student, the latest first."""
    rows = db.read(
        "SELECT code FROM classes WHERE teacher != :device AND code IN "
        "(SELECT code FROM devices WHERE device = :device "
        "UNION SELECT code FROM students WHERE student = :device) "
        "ORDER BY touched DESC LIMIT :most",
        {"device": device, "most": most},
    )
    return [row["code"] for row in rows]


def _unseat(code: str, student: str | None) -> None:
    sql = "UPDATE devices SET student = NULL WHERE code = ? AND student = ?"
    db.write(sql, [code, student])
