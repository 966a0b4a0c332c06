"""Groups of friends, and their members."""

import secrets
import time
from typing import NamedTuple

from simulation import limits
from webapp.store.current import db
from webapp.store.database import days_ago, let_others_in

#: A group that nobody has joined is kept for this many days.
_EMPTY_DAYS = 1


class StoredGroup(NamedTuple):
    id: str
    key: str
    host: str

    @property
    def code(self) -> str:
        return self.id + self.key


class Member(NamedTuple):
    owner: str
    tag: str
    name: str


def get(group: str) -> StoredGroup | None:
    rows = db.read("SELECT id, key, host FROM groups WHERE id = ?", [group])
    return StoredGroup(*rows[0]) if rows else None


def add(group: StoredGroup) -> None:
    db.write("INSERT OR IGNORE INTO groups VALUES (?, ?, ?, ?)", [*group, time.time()])


def joined_by(owner: str) -> list[StoredGroup]:
    """List a browser's groups, the latest to be used first."""
    rows = db.read(
        "SELECT id, key, host FROM groups JOIN members ON group_id = id WHERE owner = ? "
        "ORDER BY touched DESC",
        [owner],
    )
    return [StoredGroup(*row) for row in rows]


def members(group: str) -> list[Member]:
    sql = "SELECT owner, tag, name FROM members WHERE group_id = ? ORDER BY joined"
    return [Member(*row) for row in db.read(sql, [group])]


def join(group: str, owner: str, name: str) -> None:
    values = [group, owner, secrets.token_hex(4), name, time.time()]
    db.write("INSERT OR IGNORE INTO members VALUES (?, ?, ?, ?, ?)", values)
    keep_alive(group)


def keep_alive(group: str) -> None:
    db.write("UPDATE groups SET touched = ? WHERE id = ?", [time.time(), group])


def replace_key(group: StoredGroup, key: str) -> None:
    db.write("UPDATE groups SET key = ? WHERE id = ?", [key, group.id])


def remove(group: StoredGroup, owner: str) -> None:
    """Take a member out. The earliest of the rest succeeds a host, and the last ends the group."""
    with db.transaction():
        db.write("DELETE FROM members WHERE group_id = ? AND owner = ?", [group.id, owner])
        db.write(
            "DELETE FROM entries WHERE player = ? "
            "AND race IN (SELECT id FROM races WHERE group_id = ?)",
            [owner, group.id],
        )
        if not (rest := members(group.id)):
            db.write("DELETE FROM groups WHERE id = ?", [group.id])
        elif owner == group.host:
            db.write("UPDATE groups SET host = ? WHERE id = ?", [rest[0].owner, group.id])
    db.rewrite("members")


def delete(group: str) -> None:
    db.write("DELETE FROM groups WHERE id = ?", [group])
    db.rewrite("members")


def delete_idle() -> None:
    empty = "touched < ? AND id NOT IN (SELECT group_id FROM members)"
    db.delete_gradually("groups", empty, [days_ago(_EMPTY_DAYS)])
    sql = "SELECT id FROM groups WHERE touched < ? LIMIT 1"
    while found := db.read(sql, [days_ago(limits.GROUP_IDLE_DAYS)]):
        delete(*found[0])
        let_others_in()
