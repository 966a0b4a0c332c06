"""Copying a database, and reading one that cannot be written."""

import errno
import re
import sqlite3
from pathlib import Path, PurePath

from webapp.store.files import beside


def sqlite_uri(path: PurePath) -> str:
    """SQLite takes no host, so that of a Windows share has to be part of the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def opened_to_read(path: Path) -> sqlite3.Connection:
    """With no log beside it, it is read as it lies, which needs no file to be made there."""
    log = beside(path, "-wal")
    has_log = log.exists() and log.stat().st_size > 0
    how = "mode=ro" if has_log else "immutable=1&mode=ro"
    return sqlite3.connect(f"{sqlite_uri(path.resolve())}?{how}", uri=True, isolation_level=None)


def has_been_served(path: Path) -> bool:
    """A server turns the write-ahead log on, which the header records. A copy has it off."""
    with path.open("rb") as file:
        return file.read(20)[18:] == b"\2\2"


def copy_into(connection: sqlite3.Connection, copy: Path) -> None:
    """Copy it all at once, however busy its server is. The copy is whole or is not there."""
    unfinished = copy.with_name(f"{copy.name}.unfinished")
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(0o600)
        connection.execute("VACUUM INTO ?", [str(unfinished)])
        unfinished.replace(copy)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
            cause = "The disk is full, or will take no more, so this was not written"
            raise OSError(errno.ENOSPC, cause, str(copy)) from error
        raise
    finally:
        unfinished.unlink(missing_ok=True)
