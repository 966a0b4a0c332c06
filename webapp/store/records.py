"""The private links that carry a browser's games and rounds to another."""

import time

from simulation import limits
from webapp.store.current import db
from webapp.store.database import days_ago
from webapp.store.games import StoredGame

_GAME = ", ".join(name for name in (*StoredGame._fields[2:], "touched") if name != "press")
#: A copy's `press` names its original, until the copy gets a move of its own.
_MARK = "'copy of ' || original.id"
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
        db.write(
            f"UPDATE games SET ({_GAME}) = (SELECT {_GAME} FROM games AS original "
            "WHERE original.id = replace(games.press, 'copy of ', '')) WHERE owner = :target "
            f"AND press IN (SELECT {_MARK} FROM games AS original WHERE owner = :source)",
            owners,
        )
        db.write(
            f"INSERT INTO games (id, owner, press, dismissed, {_GAME}) "
            f"SELECT lower(hex(randomblob(8))), :target, {_MARK}, dismissed, {_GAME} "
            "FROM games AS original WHERE owner = :source AND stops != '' "
            "AND (deal, touched) NOT IN (SELECT deal, touched FROM games WHERE owner = :target) "
            f"AND press NOT IN (SELECT {_MARK} FROM games AS original WHERE owner = :target)",
            owners,
        )
        db.write(
            f"INSERT OR IGNORE INTO round_answers (owner, {_ANSWER}) "
            f"SELECT :target, {_ANSWER} FROM round_answers WHERE owner = :source",
            owners,
        )


def delete_idle() -> None:
    db.write("DELETE FROM record_links WHERE touched < ?", [days_ago(limits.RECORD_LINK_DAYS)])
