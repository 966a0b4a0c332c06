"""Each browser's answers in practice rounds. An answer is never changed."""

import time
from typing import NamedTuple

from simulation import limits
from webapp.store.database import Database, days_ago

_ONE_ROUND = "owner = ? AND game = ? AND number = ? AND level = ?"


class RoundKey(NamedTuple):
    game: str
    number: int
    level: int


class StoredAnswer(NamedTuple):
    position: int
    cards: str
    mistake: str
    seconds: float = 0
    day: int = 0

    @property
    def puzzle(self) -> int:
        """Its number, which the released schema calls a position."""
        return self.position


class RoundSoFar(NamedTuple):
    key: RoundKey
    answered: int
    score: int
    day: int  #: when it began


class RoundStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def answers(self, owner: str, key: RoundKey) -> list[StoredAnswer]:
        rows = self.database.read(
            "SELECT position, cards, mistake, seconds, day FROM round_answers "
            f"WHERE {_ONE_ROUND} ORDER BY position",
            [owner, *key],
        )
        return [StoredAnswer(*row) for row in rows]

    def add(self, owner: str, key: RoundKey, answer: StoredAnswer) -> None:
        sql = "INSERT OR IGNORE INTO round_answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)"
        self.database.write(sql, [owner, *key, *answer, time.time()])

    def note_retry(self, owner: str, key: RoundKey, puzzle: int) -> None:
        sql = f"UPDATE round_answers SET is_retried = 1 WHERE {_ONE_ROUND} AND position = ?"
        self.database.write(sql, [owner, *key, puzzle])

    def has_more_to_retry(self, owner: str, key: RoundKey) -> bool:
        sql = f"SELECT 1 FROM round_answers WHERE {_ONE_ROUND} AND mistake != '' AND NOT is_retried"
        return bool(self.database.read(sql, [owner, *key]))

    def begun(self, owner: str) -> list[RoundSoFar]:
        """The latest first."""
        rows = self.database.read(
            "SELECT game, number, level, COUNT(*), SUM(mistake = ''), SUM(day * (position = 1)) "
            "FROM round_answers WHERE owner = ? GROUP BY 1, 2, 3 ORDER BY MAX(touched) DESC",
            [owner],
        )
        return [RoundSoFar(RoundKey(*row[:3]), *row[3:]) for row in rows]

    def delete_idle(self) -> None:
        """A record goes as a whole, so that a run of days can last longer than the limit."""
        self.database.write(
            "DELETE FROM round_answers WHERE owner IN "
            "(SELECT owner FROM round_answers GROUP BY owner HAVING MAX(touched) < ?)",
            [days_ago(limits.GAME_IDLE_DAYS)],
        )
