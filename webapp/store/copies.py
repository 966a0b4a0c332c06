"""Copying a database, and reading one that cannot be written."""

import sqlite3
from pathlib import Path


def opened_to_read(path: Path) -> sqlite3.Connection:
    """With no log beside it, it is read as it lies, which needs no file to be made there."""
    has_log = path.resolve().with_name(f"{path.resolve().name}-wal").exists()
    how = "mode=ro" if has_log else "immutable=1&mode=ro"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True, isolation_level=None)


def has_been_served(path: Path) -> bool:
    """A server turns the write-ahead log on, which the header records. A copy has it off."""
    with path.open("rb") as file:
        return file.read(20)[18:] == b"\2\2"


def copy_into(connection: sqlite3.Connection, original: Path, copy: Path) -> None:
    """All at once, however busy its server is. The copy is whole or is not there."""
    unfinished = copy.with_name(f"{copy.name}.unfinished")
    try:
        unfinished.write_bytes(b"")
        # It may hold children's names, so it is no more open than the original.
        unfinished.chmod(original.stat().st_mode & 0o666 | 0o600)
        connection.execute("VACUUM INTO ?", [str(unfinished)])
        unfinished.replace(copy)
    finally:
        unfinished.unlink(missing_ok=True)
