"""Who can read the database's files, how long copies last, and that writes reach the disk."""

import os
import shutil
import socket
import sqlite3
import time
from contextlib import closing
from unittest.mock import Mock

import gevent
import pytest
from gevent.queue import Queue

from tests.known import CASES
from tests.servers import Server, patched_command, patience
from tests.systems import needs_a_unix_shell
from tests.visitor import inside
from webapp import server
from webapp.server import start_chores
from webapp.store.copies import copy_into
from webapp.store.database import StoreError


@needs_a_unix_shell
@pytest.mark.parametrize("is_shared", [False, True])
def test_an_older_database_and_all_beside_it_become_private(make_app, tmp_path, is_shared):
    (folder := tmp_path / "data").mkdir(0o755)
    shutil.copy(CASES / "stores" / "schema-4.sqlite3", folder / "games.db")
    for name in ("games.db", "games.db.schema-2", *["notes.txt"] * is_shared):
        (folder / name).touch()
        (folder / name).chmod(0o644)
    make_app(database=folder / "games.db")
    open_to_others = {one.name for one in (folder, *folder.iterdir()) if one.stat().st_mode & 0o77}
    assert open_to_others == ({"data", "notes.txt"} if is_shared else set())


def test_our_own_copies_go_after_30_days(app, site, tmp_path):
    ages = {"schema-3": 31, "replaced-1": 31, "replaced-1-wal": 31, "schema-4": 29, "hers": 99}
    for ending, days in ages.items():
        (tmp_path / f"games.db.{ending}").touch()
        os.utime(tmp_path / f"games.db.{ending}", (0, time.time() - days * 86_400))
    inside(app, lambda: [clean_up() for clean_up in site.clean_ups])
    assert {path.suffix for path in tmp_path.glob("games.db.*")} == {".schema-4", ".hers"}


def test_a_backup_keeps_the_one_that_it_replaces(visitor, tmp_path):
    copies = []
    for deal in (1, 2):
        visitor.submit("/class", link=f"/10-20-30/deal/{deal}", another=1)
        assert patience("backup", tmp_path / "b", "--db", tmp_path / "games.db").returncode == 0
        copies.append((tmp_path / "b").read_bytes())
    assert (tmp_path / "b.previous").read_bytes() == copies[0] != copies[1]


def test_a_full_disk_is_named(tmp_path):
    class Full(sqlite3.Connection):
        def execute(self, *_arguments):
            super().execute("PRAGMA max_page_count = 1")
            super().execute("CREATE TABLE more (room)")

    with (
        closing(sqlite3.connect(":memory:", factory=Full)) as full,
        pytest.raises(OSError, match="disk is full"),
    ):
        copy_into(full, tmp_path / "copy")
    assert list(tmp_path.iterdir()) == []


def test_a_write_is_flushed_to_the_disk_but_not_by_its_request(app, visitor, site, monkeypatch):
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append(file.name))
    start_chores(app)
    visitor.start_class("/10-20-30/deal/1")
    assert flushed == []
    with gevent.Timeout(30):
        while not flushed:
            gevent.sleep(0.05)
    assert flushed == [f"{site.database.path.resolve()}-wal"]


@pytest.mark.thorough
def test_a_slow_reader_gets_the_whole_of_a_long_answer(tmp_path):
    command = patched_command(
        tmp_path,
        "from simulation import limits",
        "limits.CONNECTION_IDLE_SECONDS = 1",
        "from webapp.desk import views",
        "views.as_text = lambda lines: 'x' * 12_000_000",
    )
    with Server(tmp_path, command=command) as server, socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
        reader.connect(("127.0.0.1", server.port))
        reader.sendall(b"GET /10-20-30/test-pack.out HTTP/1.0\r\n\r\n")
        size = 0
        while block := reader.recv(1 << 16):
            size += len(block)
            time.sleep(0.02)
    assert size > 12_000_000


@pytest.mark.parametrize("error", [StoreError, OSError])
def test_a_clean_up_that_fails_stops_no_other(app, site, monkeypatch, error):
    monkeypatch.setattr(server, "SECONDS_BETWEEN_CLEAN_UPS", 0)
    passes = Queue()
    site.clean_ups[:] = [Mock(side_effect=error), lambda: passes.put("done")]
    start_chores(app)
    assert [passes.get(timeout=5) for _ in range(2)] == ["done"] * 2
