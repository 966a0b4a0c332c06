"""The commands that copy the database, and put a copy back."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

import click

from webapp.cli.options import BadInput, database_option
from webapp.store.claim import claimed
from webapp.store.copies import copy_into, has_been_served, opened_to_read
from webapp.store.database import WrongDatabaseError, version_of

_ROOM_TO_READ = 1 << 16
_file_argument = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@contextmanager
def _opened_database(path: Path, is_in_use: bool = False) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise BadInput(f"There is no file {path}.")
    try:
        with closing(sqlite3.connect(path) if is_in_use else opened_to_read(path)) as connection:
            if not version_of(connection, path):
                raise WrongDatabaseError(f"{path} holds no Patience Table database.")
            yield connection
    except WrongDatabaseError as error:
        raise BadInput(f"{error} Nothing was changed.") from error
    except sqlite3.Error as error:
        # Even to read a database that is in use, SQLite has to make a file beside it.
        is_full = shutil.disk_usage(path).free < _ROOM_TO_READ
        cause = "the disk is full" if is_full and "I/O" in str(error) else error
        raise BadInput(f"{path} cannot be used ({cause}). Nothing was changed.") from error


def _refuse_the_same(file: Path, database: Path) -> None:
    if file.exists() and database.exists() and file.samefile(database):
        raise BadInput(f"{file} is the database itself.")


@click.command()
@_file_argument
@database_option
def backup(file: Path, db: Path) -> None:
    """Write a sound copy of the database, even while the server runs."""
    _refuse_the_same(file, db)
    if file.exists() and file.stat().st_size:
        with _opened_database(file):
            if has_been_served(file):
                raise BadInput(f"{file} is a server's database, not a backup. Nothing was changed.")
    fresh, previous = (file.with_name(file.name + ending) for ending in (".new", ".previous"))
    with _opened_database(db, is_in_use=True) as connection:
        copy_into(connection, fresh)
    if file.exists() and file.stat().st_size:
        file.replace(previous)
        click.echo(f"The earlier backup is kept in {previous}.", err=True)
    fresh.replace(file)


@click.command()
@_file_argument
@database_option
def restore(file: Path, db: Path) -> None:
    """Put a copy in place of the database, which is kept beside it. Stop the server first."""
    db = db.resolve()
    _refuse_the_same(file, db)
    with _opened_database(file) as connection:
        if (fault := connection.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(f"it is damaged: {fault.splitlines()[-1]}")
        with claimed(db):
            fresh = db.with_name(f"{db.name}.restoring")
            copy_into(connection, fresh)
            _give_to_the_folders_owner(fresh)
            _set_aside(db)
            fresh.replace(db)


def _give_to_the_folders_owner(path: Path) -> None:
    """Root may be restoring for a service's own user."""
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(path, path.parent.stat().st_uid, path.parent.stat().st_gid)


def _set_aside(database: Path) -> None:
    """Just as it is, with its log, since it may be damaged."""
    kept = f"{database}.replaced-{datetime.now():%Y%m%d-%H%M%S-%f}"
    if database.exists():
        click.echo(f"What it replaces is kept for a month in {kept}.", err=True)
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            aside = Path(f"{database}{ending}").rename(kept + ending)
            aside.chmod(0o600)
            aside.touch()  # since it is deleted by its age
