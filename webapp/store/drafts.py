"""The lesson that each browser is putting together. A finished one lives in its link alone."""

import time

from simulation import limits
from webapp.store.database import Database, days_ago


class DraftStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def get(self, owner: str) -> str:
        rows = self.database.read("SELECT code FROM drafts WHERE owner = ?", [owner])
        return str(rows[0]["code"]) if rows else ""

    def put(self, owner: str, code: str) -> None:
        self.database.write(
            "INSERT INTO drafts (owner, code, touched) VALUES (?, ?, ?) "
            "ON CONFLICT (owner) DO UPDATE SET code = excluded.code, touched = excluded.touched",
            [owner, code, time.time()],
        )

    def removed(self, owner: str) -> str:
        rows = self.database.read("SELECT removed FROM drafts WHERE owner = ?", [owner])
        return str(rows[0]["removed"]) if rows else ""

    def set_removed(self, owner: str, removed: str) -> None:
        self.database.write("UPDATE drafts SET removed = ? WHERE owner = ?", [removed, owner])

    def delete_idle(self) -> None:
        self.database.write(
            "DELETE FROM drafts WHERE touched < ?", [days_ago(limits.GAME_IDLE_DAYS)]
        )
