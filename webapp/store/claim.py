"""One server for each database, since classes are broadcast from a server's memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from webapp.store.database import WrongDatabaseError


@contextmanager
def claimed(database: Path) -> Iterator[None]:
    """Hold a lock on a file beside it. SQLite's own works on every system, and dies with us."""
    real = database.resolve()
    path = real.with_name(f"{real.name}.lock")
    with ExitStack() as held:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(closing(sqlite3.connect(path, 0, isolation_level=None)))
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


def _address_file(database: Path) -> Path:
    real = database.resolve()
    return real.with_name(f"{real.name}.address")


@contextmanager
def announced(database: Path, url: str) -> Iterator[None]:
    """Say where its server is, for a second start to find."""
    with suppress(OSError):
        _address_file(database).write_text(url, encoding="utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            _address_file(database).unlink()


def address_of(database: Path) -> str | None:
    with suppress(OSError):
        return _address_file(database).read_text(encoding="utf-8")
    return None
