"""The database's files: who may read them, getting them onto the disk, and old copies."""

import os
import sys
from contextlib import suppress
from pathlib import Path

_OWNER_ONLY = 0o700
_OUR_FOLDER = "patience-table"


def beside(database: Path, ending: str) -> Path:
    real = database.resolve()
    return real.with_name(real.name + ending)


def named_after(database: Path, *endings: str) -> list[Path]:
    """List the files beside it whose names go on in one of these ways."""
    starts = tuple(database.resolve().name + ending for ending in endings)
    return [path for path in database.resolve().parent.iterdir() if path.name.startswith(starts)]


def keep_private(database: Path) -> None:
    """Make it, and shut others out of it and its side files, since they hold children's names.

    Its folder is shut too, unless other things are kept there.
    """
    folder = database.resolve().parent
    folder.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
    with suppress(OSError):
        database.resolve().touch(0o600, exist_ok=False)
    with suppress(OSError):
        ours = named_after(database, "")
        is_ours = folder.name == _OUR_FOLDER or len(ours) == len(list(folder.iterdir()))
        for path in (*filter(Path.is_file, ours), *[folder] * is_ours):
            with suppress(OSError):
                path.chmod(path.stat().st_mode & _OWNER_ONLY)
    # SQLite makes these as read-only as the database was, and leaves them so.
    for ending in ("-wal", "-shm"):
        with suppress(OSError):
            side = beside(database, ending)
            side.chmod(side.stat().st_mode | database.stat().st_mode & 0o200)


def flush_log(database: Path) -> None:
    """Wait until all that was committed is on the disk. SQLite keeps no lock on its log."""
    with suppress(OSError), beside(database, "-wal").open("r+b") as log:
        os.fsync(log)
        if sys.platform == "darwin":
            import fcntl

            fcntl.fcntl(log, fcntl.F_FULLFSYNC)


def delete_copies(database: Path, made_before: float) -> None:
    """Delete the copies that a migration or a restore has made."""
    with suppress(OSError):
        for copy in named_after(database, ".schema-", ".replaced-"):
            if copy.stat().st_mtime < made_before:
                copy.unlink()
