"""A teacher's private link, and the browsers that act for her because they have opened it.

Her classes and drafts belong to the browser that made them, until she replaces the link.
"""

import secrets
import time

from simulation import limits
from webapp.store.current import db
from webapp.store.database import days_ago

#: In SQL, everyone for whom `:device` acts, itself included.
ACTED_FOR = "(SELECT :device UNION SELECT teacher FROM teachers_devices WHERE device = :device)"


def acts_for(device: str, teacher: str) -> bool:
    sql = "SELECT 1 FROM teachers_devices WHERE device = ? AND teacher = ?"
    return device == teacher or bool(db.read(sql, [device, teacher]))


def teacher_at(device: str) -> str:
    """Give the one whose link a browser opened last, or else the browser itself."""
    sql = "SELECT teacher FROM teachers_devices WHERE device = ? ORDER BY rowid DESC LIMIT 1"
    return next((teacher for (teacher,) in db.read(sql, [device])), device)


def new_owner(device: str) -> str:
    """Give the owner for a class or a draft that is being made, and see that she has a link."""
    _add_link(teacher := teacher_at(device))
    return teacher


def _add_link(teacher: str) -> None:
    sql = "INSERT OR IGNORE INTO teacher_links VALUES (?, ?, ?)"
    db.write(sql, [teacher, secrets.token_hex(16), time.time()])


def key_of(teacher: str) -> str | None:
    rows = db.read("SELECT key FROM teacher_links WHERE teacher = ?", [teacher])
    return rows[0][0] if rows else None


def with_key(key: str) -> str | None:
    rows = db.read("SELECT teacher FROM teacher_links WHERE key = ?", [key])
    return rows[0][0] if rows else None


def admit(device: str, teacher: str) -> None:
    names = {"device": device, "teacher": teacher}
    with db.transaction():
        # A draft is asked for by its id alone, which two browsers may both have used.
        db.write(
            f"UPDATE drafts SET id = lower(hex(randomblob(16))) WHERE owner IN {ACTED_FOR} "
            "AND owner != :teacher AND id IN (SELECT id FROM drafts WHERE owner = :teacher)",
            names,
        )
        db.write("REPLACE INTO teachers_devices VALUES (:device, :teacher)", names)


def shut_others_out(device: str, teacher: str) -> None:
    """Give all that is hers to a new name, for which only one device acts. Old links then fail."""
    names = {"old": teacher, "new": secrets.token_hex(16), "device": device}
    with db.transaction():
        db.write(
            "UPDATE classes SET teacher = :new, teacher_key = lower(hex(randomblob(16))) "
            "WHERE teacher = :old",
            names,
        )
        db.write("UPDATE drafts SET owner = :new WHERE owner = :old", names)
        db.write("DELETE FROM teacher_links WHERE teacher = :old", names)
        _add_link(names["new"])
        db.write("INSERT INTO teachers_devices VALUES (:device, :new)", names)


def delete_idle() -> None:
    db.write(
        "DELETE FROM teacher_links WHERE made < ? "
        "AND teacher NOT IN (SELECT teacher FROM classes UNION SELECT owner FROM drafts)",
        [days_ago(limits.CLASS_IDLE_DAYS)],
    )
