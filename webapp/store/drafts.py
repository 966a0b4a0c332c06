"""The lessons that each browser is putting together. A finished one lives in its link alone."""

import time
from typing import NamedTuple

from simulation import limits
from webapp.store.current import db
from webapp.store.database import days_ago


class StoredDraft(NamedTuple):
    id: str
    code: str = ""
    removed: str = ""
    writers: str = "{}"
    is_deleted: bool = False


def of_owner(owner: str) -> list[StoredDraft]:
    """List them, the latest first."""
    rows = db.read(
        "SELECT id, code, removed, writers, is_deleted FROM drafts WHERE owner = ? "
        "ORDER BY touched DESC",
        [owner],
    )
    return [StoredDraft(*row) for row in rows]


def put(owner: str, draft: StoredDraft) -> None:
    db.write("REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?, ?)", [owner, *draft, time.time()])


def delete_idle() -> None:
    db.write("DELETE FROM drafts WHERE touched < ?", [days_ago(limits.GAME_IDLE_DAYS)])
