"""Game sessions, watched or played. Only moves are kept: positions come from replaying them."""

import sqlite3
import time
from typing import NamedTuple

from simulation import limits
from webapp.store.database import Database, days_ago


class StoredGame(NamedTuple):
    id: str
    owner: str
    deal: str
    rule_set: str
    line: str
    step: int
    finished: bool
    stops: str = ""
    revision: int = 0
    slips: int = 0
    hints: int = 0
    quick: bool = False
    winnable: bool = False


COLUMNS = ", ".join(StoredGame._fields)
VALUES = ", ".join(f":{field}" for field in StoredGame._fields)


class GameStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def get(self, game_id: str) -> StoredGame | None:
        rows = self.database.read(f"SELECT {COLUMNS} FROM games WHERE id = ?", [game_id])
        return stored_game(rows[0]) if rows else None

    def unfinished(self, owner: str, most: int) -> list[StoredGame]:
        rows = self.database.read(
            f"SELECT {COLUMNS} FROM games WHERE owner = ? AND step > 0 AND NOT finished "
            "ORDER BY touched DESC LIMIT ?",
            [owner, most],
        )
        return [stored_game(row) for row in rows]

    def add(self, game: StoredGame) -> bool:
        """Store a new game, unless its id is taken."""
        return bool(
            self.database.write(
                f"INSERT OR IGNORE INTO games ({COLUMNS}, touched) VALUES ({VALUES}, :now)",
                game._asdict() | {"now": time.time()},
            )
        )

    def move_cursor(self, game: StoredGame) -> bool:
        """Move a watched game to its step, if it is stored."""
        return bool(
            self.database.write(
                "UPDATE games SET step = ?, finished = ?, touched = ? WHERE id = ?",
                [game.step, game.finished, time.time(), game.id],
            )
        )

    def replace(self, game: StoredGame) -> bool:
        """Store a played game's next revision, if the one before it is still current."""
        return bool(
            self.database.write(
                "UPDATE games SET line = :line, step = :step, finished = :finished, "
                "stops = :stops, revision = :revision, slips = :slips, hints = :hints, "
                "quick = :quick, touched = :now "
                "WHERE id = :id AND owner = :owner AND revision = :revision - 1",
                game._asdict() | {"now": time.time()},
            )
        )

    def delete_idle(self) -> None:
        self.database.write(
            "DELETE FROM games WHERE touched < ?", [days_ago(limits.GAME_IDLE_DAYS)]
        )


def stored_game(row: sqlite3.Row) -> StoredGame:
    return StoredGame(*row)._replace(
        finished=bool(row["finished"]), quick=bool(row["quick"]), winnable=bool(row["winnable"])
    )
