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
        self.database.write("REPLACE INTO drafts VALUES (?, ?, ?)", [owner, code, time.time()])

    def delete_idle(self) -> None:
        self.database.write(
            "DELETE FROM drafts WHERE touched < ?", [days_ago(limits.GAME_IDLE_DAYS)]
        )
