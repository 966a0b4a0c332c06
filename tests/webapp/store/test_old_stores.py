"""Database files, each written by the code of its own schema version, still open whole."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from simulation import numbered_deal
from tests.classes import answer, sit
from tests.known import CASES
from tests.visitor import Visitor
from webapp.store import games
from webapp.store.schema import MIGRATIONS

#: The latest has nothing to migrate, and gets its file when another follows it.
VERSIONS = range(1, len(MIGRATIONS))
#: The cookie of the browser that made everything in the files.
OWNER = "1" * 32
#: The columns of `games` that schema 6 drops or converts.
CONVERTED = {"winnable", "won", "stops", "hints", "hinted", "played_on", "quick", "best", "beat"}
#: Deal 939 is won by the book at step 45, with 39 cards dealt.
WON = {"deal": "/10-20-30/deal/939", "rule_set": "book", "line": "", "step": 45, "finished": 1}


@pytest.fixture
def old_file(tmp_path, version):
    return shutil.copy(CASES / "stores" / f"schema-{version}.sqlite3", tmp_path / "games.db")


@pytest.fixture
def owner(old_file, make_app):
    visitor = Visitor(make_app())
    visitor.client.set_cookie("visitor", OWNER)
    return visitor


def room_of(owner):
    return owner.open("/").one(".unfinished li > a[href^='/class']")["href"]


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return database.execute("PRAGMA user_version").fetchone()[0], {
            name: list(map(dict, database.execute(f"SELECT * FROM {name}"))) for (name,) in tables
        }


@pytest.mark.parametrize("version", VERSIONS)
def test_no_row_is_lost(old_file, make_app, version):
    was, before = contents(old_file)
    make_app()
    now, after = contents(old_file)
    assert (was, now) == (version, len(MIGRATIONS))
    for table, rows in before.items():
        assert rows
        assert len(rows) == len(after[table])
        for old in rows:
            if "cards" in old:
                old["cards"] = old["cards"].replace(" ", "-") or "none"
            old.pop("knows_way_back", None)
            kept = {item for item in old.items() if table != "games" or item[0] not in CONVERTED}
            assert any(kept <= new.items() for new in after[table])


@pytest.fixture
def migrated(old_file, make_app):
    """Change the played game in an old file, and give it as it is after the migration."""

    def migrate(**columns):
        with closing(sqlite3.connect(old_file)) as database, database:
            (game_id,) = database.execute("SELECT id FROM games WHERE stops != ''").fetchone()
            changes = ", ".join(f"{name} = :{name}" for name in columns)
            database.execute(f"UPDATE games SET {changes} WHERE stops != ''", columns)
        with make_app().app_context():
            return games.get(game_id)

    return migrate


@pytest.mark.parametrize("version", VERSIONS[3:])
def test_strings_become_typed_values(migrated, old_file):
    game = migrated(
        played_on="25 lost", best="39-1-2-3-60", beat="42-0-4-0-7", hints=3, hinted="0a1b 2c3d"
    )
    assert (game.picked, game.plays_on) == ((), False)
    assert (game.best, game.beat) == ((39, 1, 2, 3, 60), (42, 0, 4, 0, 7))
    assert (game.stops, game.hinted) == ((24, 25, 26, 27), ("0a1b", "2c3d", ""))
    assert CONVERTED & contents(old_file)[1]["games"][0].keys() == {"stops", "hinted"}


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    ("changes", "best"),
    [
        ({}, (39, 0, 1, 1, 0)),
        ({"deal": "/10-20-30/deck/" + "".join(numbered_deal(939))}, (39, 0, 1, 1, 0)),
        ({"stops": "9 45"}, None),
        ({"deal": "/10-20-30/deal/1", "step": 97}, None),
        ({"step": 44, "finished": 0}, None),
        ({"rule_set": "gone"}, None),
        ({"deal": "/gone/deal/1"}, None),
    ],
    ids=["won", "own deck", "begun after a match", "lost", "undone", "no rules", "no game"],
)
def test_a_win_from_before_scores_were_stored_gets_its_score(migrated, make_app, changes, best):
    assert migrated(**WON | {"stops": "8 45"} | changes).best == best
    owner = Visitor(make_app())
    owner.client.set_cookie("visitor", OWNER)
    assert owner.open("/record").text("#games-won") == ("1" if best else "0")


@pytest.mark.parametrize("version", VERSIONS)
def test_games_carry_on(owner):
    *_, played, watched = (link["href"] for link in owner.open("/").all(".unfinished a"))
    assert watched == "/shuffling-patience/deal/33?step=12"
    assert owner.open(played).step == 26
    assert owner.page.one("#game")["data-hints"] == "1"
    redone = owner.move("redo")
    assert redone.step == 27
    assert "7 + 7 + 6 = 20" in redone.text("#sentence")


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_a_class_carries_on_with_its_answers(owner, version):
    page = owner.open(room_of(owner))
    assert page.step == 26
    # From version 4 the class has a list, and these answers were given before it.
    votes = ["2", "2", "1", "1", "3", "0"] if version < 4 else ["0"]
    assert [bar.text for bar in owner.press("reveal").all(".votes-on")] == votes
    results = owner.open(page.one("[href*=results]")["href"] + ".csv")
    assert results.html.count("Question 1") == 3


@pytest.mark.parametrize("version", VERSIONS[2:])
def test_a_round_carries_on(owner):
    assert owner.open("/10-20-30/round/5").one("#table")["data-question"] == "3"


@pytest.mark.parametrize("version", VERSIONS[2:])
def test_a_classs_rounds_are_in_its_table(owner, old_file):
    answers = contents(old_file)[1]["class_round_answers"]
    room = room_of(owner)
    cells = [cell.text for cell in owner.open(f"{room}/results").all("#progress-table td")]
    first = [one for one in answers if one["student"] == answers[0]["student"]]
    assert f"{sum(not one['mistake'] for one in first)}/{len(first)}" in cells


@pytest.mark.parametrize("version", [5])
def test_rounds_in_an_unknown_order_give_no_change(owner):
    """Number 1 got 8 in round 3, and then 5 in round 2. Number 2 has done one round, and got 9."""
    room, tablet = room_of(owner), Visitor(owner.client.application)

    def changes():
        rows = owner.open(f"{room}/results").all("#progress-table tr")[1:3]
        return [row.first("td").text for row in rows]

    def do_a_round(number, right):
        owner.send(f"{room}/change", game="10-20-30", number="/10-20-30/round/5", sure="")
        sit(tablet, room.replace("class", "join"), number)
        answer(tablet, right)

    assert changes() == ["", ""]
    assert (owner.page.text(".ready")[-5:], len(owner.page.all("#undated"))) == ("2 Ben", 1)
    do_a_round(1, right=6)
    do_a_round(2, right=7)
    assert changes() == ["", "-2 9 → 7"]
    do_a_round(1, right=10)
    assert changes()[0] == "+4 6 → 10"
