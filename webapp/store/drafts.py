"""The lesson that each browser is putting together. A finished one lives in its link alone."""

import time
from typing import NamedTuple

from simulation import limits
from webapp.store.current import db
from webapp.store.database import days_ago


class StoredDraft(NamedTuple):
    code: str = ""
    removed: str = ""
    writers: str = "{}"


def get(owner: str) -> StoredDraft:
    rows = db.read("SELECT code, removed, writers FROM drafts WHERE owner = ?", [owner])
    return StoredDraft(*rows[0]) if rows else StoredDraft()


def put(owner: str, draft: StoredDraft) -> None:
    sql = "REPLACE INTO drafts (owner, code, removed, writers, touched) VALUES (?, ?, ?, ?, ?)"
    db.write(sql, [owner, *draft, time.time()])


def delete_idle() -> None:
    db.write("DELETE FROM drafts WHERE touched < ?", [days_ago(limits.GAME_IDLE_DAYS)])
