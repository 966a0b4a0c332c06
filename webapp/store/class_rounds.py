"""The rounds that a class has done, and each student's answers in them."""

import json
import time
from collections.abc import Mapping
from typing import NamedTuple

from webapp.store.current import db
from webapp.store.rounds import RoundKey, StoredAnswer

_ANSWERS = (
    "class_round_answers JOIN class_rounds USING (code, round) "
    "LEFT JOIN own_levels USING (code, round, student)"
)
_LEVEL = "IFNULL(own_levels.level, class_rounds.level)"


class Scores(NamedTuple):
    #: How many were right, how many answered, and a number that is greater for a round done later.
    #: That number is 0 for what an earlier release stored.
    rounds: dict[int, tuple[int, int, int]]
    mistakes: str  #: their kinds, run together


def _by_round(rounds: list[int], *columns: list[int]) -> dict[int, tuple[int, int, int]]:
    return dict(zip(rounds, zip(*columns, strict=True), strict=True))


def rounds(code: str) -> dict[int, RoundKey]:
    sql = "SELECT round, game, number, level FROM class_rounds WHERE code = ? ORDER BY round"
    return {row[0]: RoundKey(*row[1:]) for row in db.read(sql, [code])}


def started(code: str) -> dict[int, float | None]:
    sql = "SELECT round, started FROM class_rounds WHERE code = ?"
    return dict(db.read(sql, [code]))


def add(code: str, key: RoundKey, press: str, levels: Mapping[str, int]) -> int:
    """Store a new round, and the level of each student who has his own."""
    round_ = len(rounds(code)) + 1
    with db.transaction():
        sql = "INSERT INTO class_rounds VALUES (?, ?, ?, ?, ?, ?, ?)"
        db.write(sql, [code, round_, *key, time.time(), press])
        for student, level in levels.items():
            if level != key.level:
                db.write(
                    "INSERT INTO own_levels VALUES (?, ?, ?, ?)", [code, round_, student, level]
                )
    return round_


def own_level(code: str, round_: int, student: str) -> int | None:
    sql = "SELECT level FROM own_levels WHERE code = ? AND round = ? AND student = ?"
    return next((level for (level,) in db.read(sql, [code, round_, student])), None)


def own_levels(code: str, round_: int) -> dict[str, int]:
    """Give the level of each student who does not do a round at the round's own."""
    sql = "SELECT student, level FROM own_levels WHERE code = ? AND round = ?"
    return dict(db.read(sql, [code, round_]))


def exchange(code: str, round_: int, one: str, other: str) -> None:
    """Give each of two students whatever the other has in a round."""
    with db.transaction():
        for table in ("class_round_answers", "class_scores", "own_levels"):
            sql = f"UPDATE {table} SET student = ? WHERE code = ? AND round = ? AND student = ?"
            for old, new in ((one, ""), (other, one), ("", other)):
                db.write(sql, [new, code, round_, old])


def last_press(code: str) -> str:
    """What started the latest round."""
    sql = "SELECT press FROM class_rounds WHERE code = ? ORDER BY round DESC LIMIT 1"
    return "".join(press for (press,) in db.read(sql, [code]))


def answered(code: str, round_: int) -> dict[str, int]:
    """How many puzzles each student has."""
    sql = (
        "SELECT student, answered FROM students CROSS JOIN class_scores USING (code, student) "
        "WHERE code = ? AND round = ?"  # this order spares reading every other round's
    )
    return dict(db.read(sql, [code, round_]))


def scores(code: str, student: str) -> Scores:
    """Fetch them as one row, since thousands of small ones would be slow."""
    ((*columns, mistakes),) = db.read(
        "SELECT json_group_array(round), json_group_array(score), json_group_array(answered), "
        "json_group_array(done_at), group_concat(mistakes, '') "
        "FROM class_scores WHERE code = ? AND student = ?",
        [code, student],
    )
    return Scores(_by_round(*map(json.loads, columns)), mistakes or "")


def answers_of(code: str, round_: int, student: str) -> list[StoredAnswer]:
    rows = db.read(
        "SELECT position, cards, mistake FROM class_round_answers "
        "WHERE code = ? AND round = ? AND student = ? ORDER BY position",
        [code, round_, student],
    )
    return [StoredAnswer(*row) for row in rows]


def answer(code: str, round_: int, student: str, answer: StoredAnswer) -> None:
    sql = "INSERT OR IGNORE INTO class_round_answers VALUES (?, ?, ?, ?, ?, ?)"
    db.write(sql, [code, round_, student, answer.puzzle, answer.cards, answer.mistake])


def counted(code: str, round_: int) -> dict[int, dict[StoredAnswer, int]]:
    """Give each different answer, and how many gave it, by level."""
    rows = db.read(
        f"SELECT {_LEVEL}, position, cards, mistake, COUNT(*) FROM {_ANSWERS} "
        "WHERE code = ? AND round = ? GROUP BY 1, 2, 3, 4",
        [code, round_],
    )
    found: dict[int, dict[StoredAnswer, int]] = {}
    for level, *answer, students in rows:
        found.setdefault(level, {})[StoredAnswer(*answer)] = students
    return found


def by_label(code: str, round_: int) -> dict[int, tuple[int, list[StoredAnswer]]]:
    """Give each student's level and answers."""
    rows = db.read(
        f"SELECT label, {_LEVEL}, position, cards, mistake FROM {_ANSWERS} "
        "JOIN students USING (code, student) WHERE code = ? AND round = ? ORDER BY 1, 3",
        [code, round_],
    )
    found: dict[int, tuple[int, list[StoredAnswer]]] = {}
    for label, level, *answer in rows:
        found.setdefault(label, (level, []))[1].append(StoredAnswer(*answer))
    return found
