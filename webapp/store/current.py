"""The database that every other module here reads and writes: the running app's, or a snapshot."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import cast

from flask import current_app, g
from werkzeug.local import LocalProxy

from webapp.store.database import Database, Snapshot

db = cast(
    Database, LocalProxy(lambda: g.get("snapshot") or current_app.extensions["site"].database)
)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    with closing(Snapshot(path)) as g.snapshot:
        yield
    del g.snapshot
