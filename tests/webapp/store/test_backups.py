import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.known import CASES
from tests.servers import patience
from tests.systems import needs_a_unix_shell
from tests.visitor import Visitor
from webapp.store.database import connect


def count(path, table="games"):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0]


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(CASES / "stores" / "schema-3.sqlite3", tmp_path / "old.db"))


def test_a_backup_is_made_beside_a_running_server_and_put_back_once_it_stops(own_server, database):
    live, copy = own_server.database, database.with_name("copy 副本.db")
    assert patience("backup", copy, "--db", live).returncode == 0
    refused = patience("restore", database, "--db", live)
    assert (refused.returncode, b"server is using" in refused.stderr, count(live)) == (2, True, 0)
    own_server.kill()
    assert patience("restore", database, "--db", live).returncode == 0
    kept = min(live.parent.glob("games.db.replaced-*"))
    assert (count(live), count(kept), count(copy)) == (count(database), 0, 0)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:30_000],
        lambda data: data[:9000] + bytes(9000) + data[18_000:],
        lambda data: b"",
        lambda data: b"marks" * 99,
    ],
    ids=["cut short", "holed", "empty", "text"],
)
def test_a_damaged_copy_changes_nothing(database, spoil):
    (copy := database.with_name("copy")).write_bytes(spoil(before := database.read_bytes()))
    assert patience("restore", copy, "--db", database).returncode == 2
    assert (database.read_bytes(), set(database.parent.iterdir())) == (before, {database, copy})


def test_a_backup_replaces_only_an_earlier_backup(database):
    (essay := database.with_name("essay")).write_text("My own words")
    assert [
        patience("backup", file, "--db", database).returncode for file in (essay, database)
    ] == [2, 2]
    assert essay.read_text() == "My own words"


def test_a_database_in_use_is_no_earlier_backup(own_server, database):
    copy = database.with_name("copy")
    done = [
        patience("backup", file, "--db", database) for file in (copy, copy, own_server.database)
    ]
    assert ([one.returncode for one in done], count(own_server.database)) == ([0, 0, 2], 0)


def test_a_migration_leaves_a_backup(database, make_app):
    make_app(database=database)
    with closing(sqlite3.connect(f"{database}.schema-3")) as backup:
        assert backup.execute("PRAGMA user_version").fetchone() == (3,)
    assert count(f"{database}.schema-3") == count(database) > 0


@pytest.fixture
def own_folder():
    """Permissions do not stop root, so root becomes another user for a while."""
    with tempfile.TemporaryDirectory() as folder:
        user = os.geteuid()
        os.chown(folder, user or 65534, -1)
        os.seteuid(user or 65534)
        yield Path(folder)
        os.seteuid(user)


@needs_a_unix_shell
def test_a_read_only_database_gives_results_and_mends(make_app, visitor, own_folder):
    path = own_folder / "games.db"
    path.write_bytes((CASES / "stores" / "schema-4.sqlite3").read_bytes())
    with closing(connect(path)) as database:
        ((code,),) = database.execute("SELECT code FROM classes LIMIT 1")
    path.chmod(0o444)
    app = make_app(database=path)
    app.jinja_env.bytecode_cache = None
    teacher = Visitor(app)
    teacher.client.set_cookie("visitor", "1" * 32)
    assert "Question 1" in teacher.open(f"/class/{code}/results.csv").html
    assert teacher.send(f"/class/{code}?step=3").status == 503
    path.chmod(0o644)
    assert teacher.send(f"/class/{code}?step=3").step == 3
