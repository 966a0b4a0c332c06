"""A class's list, and which device is in which seat."""

import secrets
import time
from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple

from simulation import limits
from webapp.store.current import db

#: Added to the number of a device that answered before there was a list, to clear the list's own.
BEFORE_THE_LIST = 1_000
_HAS_ANSWERED = (
    "(EXISTS (SELECT 1 FROM class_scores AS s "
    "WHERE s.code = :code AND s.student = students.student)"
    " OR student IN (SELECT student FROM answers WHERE code = :code)"
    " OR student IN (SELECT player FROM entries JOIN races ON race = id WHERE class_code = :code))"
)


class Seat(NamedTuple):
    student: str
    label: int
    name: str
    is_listed: bool
    has_answered: bool
    device: str  #: the last to have it in a round, or empty if it may move to any
    has_left: bool = False  #: whether he was on the list, and is no longer


def has_list(code: str) -> bool:
    sql = "SELECT 1 FROM students WHERE code = ? AND is_listed LIMIT 1"
    return bool(db.read(sql, [code]))


def of_class(code: str) -> list[Seat]:
    """Those on the list, and any others who have answered."""
    rows = db.read(
        f"SELECT student, label, name, is_listed, {_HAS_ANSWERED} AS has_answered, device, "
        ":has_list AND NOT is_listed AND label < :offset "
        "FROM students WHERE code = :code AND (is_listed OR has_answered) ORDER BY label",
        {"code": code, "has_list": has_list(code), "offset": BEFORE_THE_LIST},
    )
    return [Seat(*row) for row in rows]


def listed(code: str, number: str) -> Seat | None:
    rows = db.read(
        "SELECT student, label, name, 1, 0, device FROM students "
        "WHERE code = ? AND label = ? AND is_listed",
        [code, number],
    )
    return Seat(*rows[0]) if rows else None


def numbered(code: str, label: int) -> str | None:
    sql = "SELECT student FROM students WHERE code = ? AND label = ?"
    return next((student for (student,) in db.read(sql, [code, label])), None)


def labels(code: str) -> dict[str, int]:
    return dict(
        db.read("SELECT student, label FROM students WHERE code = ? ORDER BY label", [code])
    )


def keys(code: str) -> list[str]:
    sql = "SELECT student FROM students WHERE code = ? AND is_listed ORDER BY label"
    return [student for (student,) in db.read(sql, [code])]


def held(code: str) -> set[str]:
    """Give the students whose number some device has."""
    sql = "SELECT student FROM devices WHERE code = ? AND student IS NOT NULL"
    return {student for (student,) in db.read(sql, [code])}


def set_list(code: str, stay: Mapping[str, str], new: Iterable[str]) -> None:
    """Keep some students, by key and under these names, and add others.

    Anyone else leaves the list, and his row stays if he has answered.
    """
    values = {"code": code, "offset": BEFORE_THE_LIST}
    with db.transaction():
        if not has_list(code):
            # In two steps, since no two may share a number even for a moment.
            for number in ("-label", "IIF(label < -:offset, -label, :offset - label)"):
                db.write(
                    f"UPDATE students SET label = {number} WHERE code = :code AND name = ''", values
                )
        holders, before = held(code), of_class(code)
        kept = (s for s in before if s.has_answered or s.student in holders or s.student in stay)
        taken = {seat.label for seat in kept}
        db.write("UPDATE students SET is_listed = 0 WHERE code = :code", values)
        for student, name in stay.items():
            sql = "UPDATE students SET is_listed = 1, name = ? WHERE code = ? AND student = ?"
            db.write(sql, [name, code, student])
        db.write(
            "UPDATE devices SET student = NULL WHERE code = :code AND student IN "
            "(SELECT student FROM students WHERE code = :code AND NOT is_listed)",
            values,
        )
        db.write(
            f"DELETE FROM students WHERE code = :code AND NOT is_listed AND NOT {_HAS_ANSWERED}",
            values,
        )
        for name, label in zip(new, (n for n in count(1) if n not in taken), strict=False):
            db.write(
                "INSERT INTO students (code, student, label, name, is_listed) "
                "VALUES (?, ?, ?, ?, 1)",
                [code, secrets.token_hex(16), label, name],
            )
        _have_devices_check(code)
    erase_old_names()


def rename(code: str, student: str, name: str) -> None:
    db.write("UPDATE students SET name = ? WHERE code = ? AND student = ?", [name, code, student])
    erase_old_names()


def erase_old_names() -> None:
    db.rewrite("students")


class Sitter(NamedTuple):
    """Whoever has a device now."""

    student: str
    label: int
    round: int  #: the last for which he tapped his number
    seconds_left: float  #: until the device has to ask again


def seated(code: str, device: str) -> Sitter | None:
    rows = db.read(
        "SELECT student, label, round, since - :oldest "
        "FROM devices JOIN students USING (code, student) "
        "WHERE devices.device = :device AND code = :code AND since > :oldest",
        {"device": device, "code": code, "oldest": _oldest_seat()},
    )
    return Sitter(*rows[0]) if rows else None


def is_on_another_device(code: str, number: str, device: str) -> bool:
    sql = (
        "SELECT 1 FROM devices JOIN students USING (code, student) "
        "WHERE code = ? AND label = ? AND devices.device != ? AND since > ?"
    )
    return bool(db.read(sql, [code, number, device, _oldest_seat()]))


def _oldest_seat() -> float:
    return time.time() - 3600 * limits.SEAT_HOURS


def to_pick_from(code: str, round_: int, device: str) -> list[tuple[int, int, bool]]:
    """Give each number, its answers in a round unless it may move, and whether it is in use.

    It is in use if another device has it now, or has begun the round with it.
    """
    return db.read(
        "SELECT label, IFNULL(answered, 0) * (device != ''), "
        "(IFNULL(answered, 0) AND device NOT IN ('', :device)) OR students.student IN "
        "(SELECT student FROM devices WHERE code = :code AND student IS NOT NULL "
        "AND device != :device AND since > :since) "
        "FROM students LEFT JOIN class_scores AS s "
        "ON (s.code, s.round, s.student) = (:code, :round, students.student) "
        "WHERE students.code = :code AND is_listed ORDER BY label",
        {"code": code, "round": round_, "device": device, "since": _oldest_seat()},
    )


def sit(code: str, device: str, student: str | None, round_: int = 0) -> bool:
    """Put a device in a seat, or in none. Say whether another had to give it up."""
    with db.transaction():
        sql = "UPDATE devices SET student = NULL WHERE code = ? AND student = ? AND device != ?"
        if was_held := db.write(sql, [code, student, device]):
            _have_devices_check(code)
        sql = "REPLACE INTO devices VALUES (?, ?, ?, ?, ?)"
        db.write(sql, [device, code, student, time.time(), round_])
        if round_:
            sql = "UPDATE students SET device = ? WHERE code = ? AND student = ?"
            db.write(sql, [device, code, student])
    return was_held


def allow_to_move(code: str, student: str) -> None:
    db.write("UPDATE students SET device = '' WHERE code = ? AND student = ?", [code, student])
    _have_devices_check(code)


def unseat(code: str, *students: str) -> None:
    for student in students:
        db.write(
            "UPDATE devices SET student = NULL WHERE code = ? AND student = ?", [code, student]
        )
    _have_devices_check(code)


def free(code: str, student: str, round_: int) -> None:
    """Take back his answers in one round."""
    with db.transaction():
        unseat(code, student)
        for table in ("class_round_answers", "class_scores"):
            sql = f"DELETE FROM {table} WHERE code = ? AND round = ? AND student = ?"
            db.write(sql, [code, round_, student])


def remove(code: str, student: str) -> None:
    with db.transaction():
        unseat(code, student)
        for table in ("class_round_answers", "class_scores", "own_levels", "answers", "students"):
            sql = f"DELETE FROM {table} WHERE code = ? AND student = ?"
            db.write(sql, [code, student])
        db.write(
            "DELETE FROM entries WHERE player = ? "
            "AND race IN (SELECT id FROM races WHERE class_code = ?)",
            [student, code],
        )
    erase_old_names()


def classes_of(device: str, most: int) -> list[str]:
    """Those that a browser has joined as a student, the latest first."""
    rows = db.read(
        "SELECT code FROM classes WHERE teacher != :device AND code IN "
        "(SELECT code FROM devices WHERE device = :device "
        "UNION SELECT code FROM students WHERE student = :device) "
        "ORDER BY touched DESC LIMIT :most",
        {"device": device, "most": most},
    )
    return [code for (code,) in rows]


def _have_devices_check(code: str) -> None:
    db.write("UPDATE classes SET seating = seating + 1 WHERE code = ?", [code])
