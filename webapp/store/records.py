"""The private links that carry a browser's games and rounds to another."""

import time

from simulation import limits
from webapp.store.current import db
from webapp.store.database import days_ago
from webapp.store.games import COLUMNS, IS_PLAYED

#: The columns that a copy takes from its original.
_GAME = ", ".join(name for name in (*COLUMNS, "touched") if name not in ("id", "owner", "press"))
_ANSWER = "game, number, level, position, cards, mistake, seconds, day, touched, is_retried"


def add_link(key: str, owner: str) -> None:
    db.write("REPLACE INTO record_links VALUES (?, ?, ?)", [key, owner, time.time()])


def owner_of(key: str) -> str | None:
    rows = db.read("SELECT owner FROM record_links WHERE key = ?", [key])
    return rows[0][0] if rows else None


def copy(source: str, target: str) -> None:
    """Give a browser what it lacks of another's record. Nothing of its own is replaced."""
    owners = {"source": source, "target": target}
    with db.transaction():
        # Bring up to date the earlier copies in which the target has made no move.
        db.write(
            f"UPDATE games SET ({_GAME}) = (SELECT {_GAME} FROM games AS original "
            "WHERE original.id = games.copy_of) WHERE owner = :target "
            "AND copy_of IN (SELECT id FROM games WHERE owner = :source)",
            owners,
        )
        # Copy the other played games, except those that were copied from the target itself.
        db.write(
            f"INSERT INTO games (id, owner, copy_of, dismissed, {_GAME}) "
            f"SELECT lower(hex(randomblob(8))), :target, id, dismissed, {_GAME} "
            f"FROM games WHERE owner = :source AND {IS_PLAYED} "
            "AND (deal, touched) NOT IN (SELECT deal, touched FROM games WHERE owner = :target) "
            "AND copy_of NOT IN (SELECT id FROM games WHERE owner = :target)",
            owners,
        )
        db.write(
            f"INSERT OR IGNORE INTO round_answers (owner, {_ANSWER}) "
            f"SELECT :target, {_ANSWER} FROM round_answers WHERE owner = :source",
            owners,
        )


def delete_idle() -> None:
    db.write("DELETE FROM record_links WHERE touched < ?", [days_ago(limits.RECORD_LINK_DAYS)])
