"""Game sessions, watched or played. Only moves are kept: positions come from replaying them."""

import time
from typing import NamedTuple

from simulation import limits
from webapp.store.current import db
from webapp.store.database import days_ago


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
    winnable: bool = False  #: a column that the schema requires, and nothing reads
    won: bool | None = None
    press: str = ""
    chances: int = 0
    seconds: float = 0
    hinted: str = ""
    played_on: str = ""
    day: int = 0
    began_on: int = 0
    has_ended: bool = False
    best: str = ""
    beat: str = ""


COLUMNS = ", ".join(StoredGame._fields)
VALUES = ", ".join(f":{field}" for field in StoredGame._fields)
#: A win that has been undone is in both lists.
_FINISHED = "best != '' OR finished AND stops != '' AND NOT dismissed"
_UNFINISHED = "NOT finished AND NOT dismissed AND (stops != '' OR step > 0)"


def _where(condition: str, *values: object) -> list[StoredGame]:
    rows = db.read(f"SELECT {COLUMNS} FROM games WHERE {condition}", values)
    return [StoredGame(*row) for row in rows]


def get(game_id: str) -> StoredGame | None:
    return next(iter(_where("id = ?", game_id)), None)


def listed(owner: str, finished: bool, most: int, skipped: int) -> list[StoredGame]:
    """List a browser's games: those played before those only watched, and the latest first."""
    kind = _FINISHED if finished else _UNFINISHED
    return _where(
        f"owner = ? AND ({kind}) ORDER BY stops = '', touched DESC LIMIT ? OFFSET ?",
        *(owner, most, skipped),
    )


def of_deal(owner: str, deal: str, rule_set: str) -> list[StoredGame]:
    """List the games that a browser has played of a deal, the latest first."""
    played = "owner = ? AND deal = ? AND rule_set = ? AND stops != '' ORDER BY touched DESC"
    return _where(played, owner, deal, rule_set)


def not_lost(owner: str) -> list[StoredGame]:
    """List the games played to their end that were ever won, or whose ending was not kept."""
    return _where("owner = ? AND stops != '' AND (best != '' OR finished AND won IS NOT 0)", owner)


def of_the_days(owner: str) -> list[StoredGame]:
    """List a browser's days' games, the latest first."""
    return _where("owner = ? AND day ORDER BY touched DESC", owner)


def dismiss(owner: str, game_id: str, is_dismissed: bool) -> None:
    """Take a game off her list until its next move. Its link goes on working."""
    sql = "UPDATE games SET dismissed = ? WHERE id = ? AND owner = ?"
    db.write(sql, [is_dismissed, game_id, owner])


def add(game: StoredGame) -> bool:
    """Store a new game, unless its id is taken."""
    return db.write(
        f"INSERT OR IGNORE INTO games ({COLUMNS}, touched) VALUES ({VALUES}, :now)",
        game._asdict() | {"now": time.time()},
    )


def move_cursor(game: StoredGame) -> bool:
    """Move a watched game to its step, if it is stored."""
    return db.write(
        "UPDATE games SET step = ?, finished = ?, dismissed = 0, touched = ? WHERE id = ?",
        [game.step, game.finished, time.time(), game.id],
    )


def replace(game: StoredGame, revision: int) -> bool:
    """Store a played game, unless the stored one has moved on from that revision."""
    return db.write(
        f"UPDATE games SET ({COLUMNS}) = ({VALUES}), dismissed = 0, touched = :now "
        "WHERE id = :id AND owner = :owner AND revision = :was",
        game._asdict() | {"now": time.time(), "was": revision},
    )


def delete_idle() -> None:
    db.delete_gradually("games", "touched < ?", [days_ago(limits.GAME_IDLE_DAYS)])
