"""Each browser's answers in practice rounds. An answer is never changed."""

import time
from typing import NamedTuple

from simulation import limits
from webapp.store.current import db
from webapp.store.database import days_ago

_ONE_ROUND = "owner = ? AND game = ? AND number = ? AND level = ?"


class RoundKey(NamedTuple):
    game: str
    number: int
    level: int


class StoredAnswer(NamedTuple):
    puzzle: int
    cards: str
    mistake: str
    seconds: float = 0
    day: int = 0


class RoundSoFar(NamedTuple):
    key: RoundKey
    answered: int
    score: int
    day: int  #: when it began


def answers(owner: str, key: RoundKey) -> list[StoredAnswer]:
    rows = db.read(
        "SELECT position, cards, mistake, seconds, day FROM round_answers "
        f"WHERE {_ONE_ROUND} ORDER BY position",
        [owner, *key],
    )
    return [StoredAnswer(*row) for row in rows]


def add(owner: str, key: RoundKey, answer: StoredAnswer) -> None:
    sql = "INSERT OR IGNORE INTO round_answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)"
    db.write(sql, [owner, *key, *answer, time.time()])


def note_retry(owner: str, key: RoundKey, puzzle: int, is_right: bool) -> None:
    """Keep how a missed puzzle's retry went: 1 for wrong, and 2 once it has been right."""
    sql = f"UPDATE round_answers SET is_retried = MAX(is_retried, ?) WHERE {_ONE_ROUND}"
    db.write(f"{sql} AND position = ?", [1 + is_right, owner, *key, puzzle])


def retries(owner: str, key: RoundKey) -> dict[int, bool]:
    """Give each puzzle that has been retried, and whether it was put right."""
    sql = f"SELECT position, is_retried = 2 FROM round_answers WHERE {_ONE_ROUND} AND is_retried"
    return {puzzle: bool(is_right) for puzzle, is_right in db.read(sql, [owner, *key])}


def begun(owner: str) -> list[RoundSoFar]:
    """The latest first."""
    rows = db.read(
        "SELECT game, number, level, COUNT(*), SUM(mistake = ''), SUM(day * (position = 1)) "
        "FROM round_answers WHERE owner = ? GROUP BY 1, 2, 3 ORDER BY MAX(touched) DESC",
        [owner],
    )
    return [RoundSoFar(RoundKey(*row[:3]), *row[3:]) for row in rows]


def delete_idle() -> None:
    """A record goes as a whole, so that a run of days can last longer than the limit."""
    db.write(
        "DELETE FROM round_answers WHERE owner IN "
        "(SELECT owner FROM round_answers GROUP BY owner HAVING MAX(touched) < ?)",
        [days_ago(limits.GAME_IDLE_DAYS)],
    )
