"""The private links that carry a browser's games and rounds to another."""

import time

from simulation import limits
from webapp.store.current import db
from webapp.store.database import days_ago

#: The columns that a copy takes from its original.
_ANSWER = "game, number, level, position, cards, mistake, seconds, day, touched, is_retried"


def add_link(key: str, owner: str) -> None:
    db.write("REPLACE INTO record_links VALUES (?, ?, ?)", [key, owner, time.time()])


def owner_of(key: str) -> str | None:
    rows = db.read("SELECT owner FROM record_links WHERE key = ?", [key])
    return rows[0][0] if rows else None


def copy_rounds(source: str, target: str) -> None:
    """Give a browser the answers that it lacks of another's. None of its own is replaced."""
    db.write(
        f"INSERT OR IGNORE INTO round_answers (owner, {_ANSWER}) "
        f"SELECT ?, {_ANSWER} FROM round_answers WHERE owner = ?",
        [target, source],
    )


def delete_idle() -> None:
    db.write("DELETE FROM record_links WHERE touched < ?", [days_ago(limits.RECORD_LINK_DAYS)])
