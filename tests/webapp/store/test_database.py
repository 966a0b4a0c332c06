import sqlite3

import pytest

from tests.systems import needs_a_unix_shell
from webapp.store import database
from webapp.store.database import Database, StoreError


@pytest.mark.parametrize(
    ("sql", "values"),
    [
        ("SELEC 1", ()),
        ("SELECT no_such_column FROM games", ()),
        ("SELECT ?", ()),
        ("INSERT INTO games (id) VALUES (?)", ("x",)),
    ],
)
def test_a_mistake_in_our_sql_is_not_blamed_on_the_disk(site, caplog, sql, values):
    with pytest.raises(sqlite3.Error):
        site.database.write(sql, values)
    assert (site.database.healthy, caplog.messages) == (True, [])


def test_nor_is_a_mistake_in_a_migration(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "MIGRATIONS", ("CREATE TABEL games (id)",))
    with pytest.raises(sqlite3.Error, match="syntax"):
        Database(tmp_path / "games.db")


def test_a_file_that_cannot_be_written_is(site):
    site.database.connection.execute("PRAGMA query_only = ON")
    with pytest.raises(StoreError):
        site.database.write("DELETE FROM games")
    assert not site.database.healthy


@pytest.mark.parametrize("change", ["rule_set = 'gone'", "deal = '/gone/deal/1'"])
def test_a_row_that_outlives_its_rules_spoils_nothing_else(site, visitor, change):
    visitor.open("/10-20-30/deal/1/play")
    address = visitor.move("deal").response.headers["HX-Replace-Url"]
    visitor.send("/10-20-30/deal/2?step=1")
    site.database.write(f"UPDATE games SET {change}")
    visitor.send("/10-20-30/deal/3?step=1")
    site.database.write("UPDATE games SET touched = 1 WHERE deal LIKE '%/3'")
    kept = "/10-20-30/deal/3?step=1"
    assert [link["href"] for link in visitor.open("/").all(".unfinished a")] == [kept]
    assert visitor.open("/10-20-30/rules").all(f".bar a[href='{kept}']")
    assert "no longer has" in visitor.open(address).text("main")
    assert len(site.database.read("SELECT 1 FROM games")) == 3


def test_a_disk_that_takes_only_some_writes_gets_one_warning(site, caplog, monkeypatch):
    store, note = site.database, "REPLACE INTO record_links VALUES ('key', ?, 0)"
    ((pages,),) = store.read("PRAGMA page_count")
    store.read(f"PRAGMA max_page_count = {pages}")
    for _ in range(50):
        assert store.write(note, ["small"])
        with pytest.raises(StoreError):
            store.write(note, ["large" * 9999])
    assert [message.split()[0] for message in caplog.messages] == ["Cannot"]
    monkeypatch.setattr(database, "_QUIET_SECONDS", 0)
    for _ in range(2):
        store.write(note, ["small"])
    assert [message.endswith("written again.") for message in caplog.messages] == [False, True]


@needs_a_unix_shell
def test_what_was_stored_can_be_read_where_no_side_file_can_be_made(site, tmp_path):
    """As after a start on a full disk, which leaves an empty log."""
    site.database.write("INSERT INTO record_links VALUES ('key', 'owner', 0)")
    site.database.close()
    (tmp_path / "games.db-wal").touch()
    (tmp_path / "games.db-shm").symlink_to("no/such/folder")
    assert Database(tmp_path / "games.db").read("SELECT owner FROM record_links") == [("owner",)]
