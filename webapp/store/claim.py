"""One server for each database, since classes are broadcast from a server's memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from webapp.store.database import WrongDatabaseError
from webapp.store.files import beside


@contextmanager
def claimed(database: Path) -> Iterator[None]:
    """Hold a lock on a file beside it. SQLite's own works on every system, and dies with us."""
    path = beside(database, ".lock")
    with ExitStack() as held:
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            lock = sqlite3.connect(path, timeout=0, isolation_level=None)
            held.callback(lock.close)
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except (sqlite3.OperationalError, OSError) as error:
            # Any other trouble is the disk's, which the database itself reports.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise WrongDatabaseError(
                    f"Another Patience Table server is using {database}."
                ) from error
        try:
            yield
        finally:
            held.close()
            with suppress(OSError):
                path.unlink()


@contextmanager
def announced(database: Path, url: str) -> Iterator[None]:
    """Say where its server is, for a second start to find."""
    with suppress(OSError):
        beside(database, ".address").touch(0o600)
        beside(database, ".address").write_text(url, encoding="utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            beside(database, ".address").unlink()


def address_of(database: Path) -> str | None:
    with suppress(OSError):
        return beside(database, ".address").read_text(encoding="utf-8")
    return None
