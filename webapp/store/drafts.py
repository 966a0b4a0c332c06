"""The lessons that each browser is putting together. A finished one lives in its link alone."""

import time
from typing import NamedTuple

from simulation import limits
from webapp.store.current import db
from webapp.store.database import days_ago
from webapp.store.teachers import ACTED_FOR


class StoredDraft(NamedTuple):
    owner: str
    id: str
    code: str = ""
    removed: str = ""
    writers: str = "{}"
    is_deleted: bool = False
    names: str = ""


_COLUMNS = ", ".join(StoredDraft._fields)


def open_to(device: str) -> list[StoredDraft]:
    """List those of every teacher for whom a browser acts, the latest first."""
    sql = f"SELECT {_COLUMNS} FROM drafts WHERE owner IN {ACTED_FOR} ORDER BY touched DESC"
    return [StoredDraft(*row) for row in db.read(sql, {"device": device})]


def put(draft: StoredDraft) -> None:
    sql = f"REPLACE INTO drafts ({_COLUMNS}, touched) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    db.write(sql, [*draft, time.time()])


def delete_idle() -> None:
    db.write("DELETE FROM drafts WHERE touched < ?", [days_ago(limits.GAME_IDLE_DAYS)])
