"""Opening the database, and carrying on without it when it cannot be written."""

import logging
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from simulation import limits
from webapp.store import conversions
from webapp.store.copies import copy_into, opened_to_read
from webapp.store.files import beside, delete_copies, keep_private
from webapp.store.schema import APPLICATION_ID, MIGRATIONS

log = logging.getLogger(__name__)

Parameters = Sequence[object] | Mapping[str, object]
Row = tuple[Any, ...]

#: Waiting for a lock holds up the whole server, so the wait is short.
LOCK_WAIT_SECONDS = 0.05
SECONDS_PER_DAY = 24 * 60 * 60
#: A full disk still takes some writes, so its trouble is over only after this long with no failure.
_QUIET_SECONDS = 60
_ROWS_DELETED_AT_ONCE = 2_000

_DAMAGED = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_UNAVAILABLE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOLFS,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class WrongDatabaseError(Exception):
    """The file is not one that this release may change."""


class StoreError(Exception):
    """The store cannot be used just now."""


class Database:
    """One connection, on which no transaction is open when we yield."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.connection: sqlite3.Connection | None = None
        #: Whether the last write reached the file.
        self.healthy = True
        #: The latest failure, for as long as the log has not called the trouble over.
        self._failed_at: float | None = None
        #: Set by each write, for whoever gets the log onto the disk.
        self.is_unflushed = False
        self.log_has_secrets = False
        try:
            self.connection = connect(path)
        except (sqlite3.Error, OSError) as error:
            if _code_of(error) in _DAMAGED:
                raise WrongDatabaseError(f"{path} is not a usable database ({error}).") from error
            if _is_our_mistake(error):
                raise
            self._note_failure(error)

    def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        try:
            return self._execute(sql, parameters)[0]
        except StoreError:
            return self._read_only(sql, parameters)

    def _read_only(self, sql: str, parameters: Parameters) -> list[Row]:
        """A file that cannot be written may still give a class its results."""
        try:
            with closing(opened_to_read(self.path)) as connection:
                if version_of(connection, self.path) == len(MIGRATIONS):
                    return connection.execute(sql, parameters).fetchall()
        except (sqlite3.Error, OSError, WrongDatabaseError) as error:
            raise StoreError from error
        raise StoreError

    def write(self, sql: str, parameters: Parameters = ()) -> bool:
        """Run a statement, and say whether it changed any row."""
        changed = self._execute(sql, parameters)[1] > 0
        if changed and not (self.connection and self.connection.in_transaction):
            self._note_success()
        self.is_unflushed = True
        return changed

    def delete_gradually(self, table: str, condition: str, parameters: Parameters) -> None:
        """Delete what may be very many rows, and give other visitors their turns meanwhile."""
        columns = self.read("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", [table])
        key = ", ".join(name for (name,) in columns)
        some = f"SELECT {key} FROM {table} WHERE {condition} LIMIT {_ROWS_DELETED_AT_ONCE}"
        while self.write(f"DELETE FROM {table} WHERE ({key}) IN ({some})", parameters):
            let_others_in()

    def rewrite(self, table: str) -> None:
        """Write a table afresh. SQLite wipes a deleted row, but not copies left by moving it."""
        # The same rows come back, and checking each one's keys would double the time.
        self.write("PRAGMA foreign_keys = OFF")
        try:
            with self.transaction():
                self.write(f"CREATE TEMP TABLE copied AS SELECT * FROM {table}")
                self.write(f"DELETE FROM {table}")
                self.write(f"INSERT INTO {table} SELECT * FROM copied")
                self.write("DROP TABLE copied")
        finally:
            self.write("PRAGMA foreign_keys = ON")
        self.empty_log()

    def empty_log(self) -> None:
        """Leave nothing that was deleted in the log. If a reader is in the way, try again later."""
        self.log_has_secrets = True
        with suppress(StoreError):
            self.log_has_secrets = bool(
                self._execute("PRAGMA wal_checkpoint(TRUNCATE)", ())[0][0][0]
            )

    def delete_old_copies(self) -> None:
        delete_copies(self.path, days_ago(limits.COPY_DAYS))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """For statements that stand or fall together. Nothing inside it may yield."""
        self.write("BEGIN IMMEDIATE")
        try:
            yield
            self.write("COMMIT")
            self._note_success()
        finally:
            if self.connection and self.connection.in_transaction:
                self.connection.rollback()

    def close(self) -> None:
        if self.connection:
            self.connection.close()

    def _execute(self, sql: str, parameters: Parameters) -> tuple[list[Row], int]:
        try:
            self.connection = self.connection or connect(self.path)
            cursor = self.connection.execute(sql, parameters)
            return cursor.fetchall(), cursor.rowcount
        except (sqlite3.Error, OSError, WrongDatabaseError) as error:
            if _is_our_mistake(error):
                raise
            self._note_failure(error)
            raise StoreError from error

    def _note_success(self) -> None:
        self.healthy = True
        if self._failed_at is not None and time.monotonic() > self._failed_at + _QUIET_SECONDS:
            log.warning("%s can be written again.", self.path)
            self._failed_at = None

    def _note_failure(self, error: Exception) -> None:
        if self._failed_at is None:
            log.warning(
                "Cannot write to %s (%s). Deals can still be watched, "
                "but games and classes cannot be saved.",
                self.path,
                error,
            )
        self.healthy, self._failed_at = False, time.monotonic()


class Snapshot:
    """The database as it is now, for a worker to read while the server goes on writing."""

    def __init__(self, path: Path) -> None:
        self.connection = opened_to_read(path)
        self.connection.execute("BEGIN")

    def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return self.connection.execute(sql, parameters).fetchall()

    def close(self) -> None:
        self.connection.close()


def _code_of(error: Exception) -> int:
    """SQLite's primary result code, or 0 for an error that did not come from SQLite itself."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _is_our_mistake(error: Exception) -> bool:
    """Whether the fault is in a statement or its values, and not in the file or the disk."""
    return isinstance(error, sqlite3.Error) and _code_of(error) not in _DAMAGED | _UNAVAILABLE


def connect(path: Path) -> sqlite3.Connection:
    keep_private(path)
    connection = sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
    try:
        version = version_of(connection, path)
        if 0 < version < len(MIGRATIONS):
            copy_into(connection, beside(path, f".schema-{version}"))
        connection.execute("PRAGMA journal_mode = WAL")
        # A commit then waits for no disk. The server gets it there soon after.
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")
        conversions.register(connection)
        for number, change in enumerate(MIGRATIONS[version:], version + 1):
            connection.executescript(
                f"BEGIN; {change}; PRAGMA user_version = {number};"
                f"PRAGMA application_id = {APPLICATION_ID}; COMMIT"
            )
        if 0 < version < len(MIGRATIONS):
            connection.execute("VACUUM")  # of what an earlier release deleted
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        # A temporary table may hold names, which must reach no other file.
        connection.execute("PRAGMA temp_store = MEMORY")
        # A write, so that a read-only file is noticed at the start.
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    except BaseException:
        connection.close()
        raise
    return connection


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """The schema version of a file that is ours or empty."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise WrongDatabaseError(
            f"{path} is from a newer release of Patience Table "
            f"(schema {version}; this release knows up to {len(MIGRATIONS)})."
        )
    is_ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not is_ours and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise WrongDatabaseError(f"{path} is another program's database.")
    return version


def days_ago(days: int) -> float:
    return time.time() - days * SECONDS_PER_DAY


def let_others_in() -> None:
    """Give other visitors a turn. Never call this inside a transaction."""
    import gevent  # only here, so that commands which need no server start quickly

    gevent.sleep(0.001)  # with 0, waiting sockets may not be looked at
