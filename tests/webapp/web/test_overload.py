"""A server that has more to do than it can carry."""

from types import SimpleNamespace

import gevent
import pytest

from tests.visitor import FRAGMENT, Visitor
from webapp.web import load

DEAL = "/10-20-30/deal/1"


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(load, "time", clock)
    return clock


@pytest.fixture
def spend(clock, site):
    """Let seconds pass, at work in a request or waiting in the hub."""

    def passing(seconds):
        clock.now += seconds

    def spend(working=0, waiting=0):
        gevent.spawn(passing, working).join()
        gevent.get_hub().loop.run_callback(passing, waiting)
        gevent.idle()
        site.load.look()

    with site.load.watched():
        yield spend


@pytest.mark.parametrize(
    "link", [DEAL, f"{DEAL}/play", f"{DEAL}/embed", "/10-20-30/rules", "/10-20-30/round/1"]
)
def test_a_newcomer_waits_until_there_is_room(spend, visitor, link):
    spend(working=5)
    page = visitor.open(link)
    headers = page.response.headers
    assert (page.status, page.text("h1")) == (503, "Every table is taken")
    assert headers["Refresh"] == f"{headers['Retry-After']}; url=?"
    assert headers["Cache-Control"] == "no-store"
    assert "frame-ancestors" not in headers["Content-Security-Policy"]
    spend(waiting=0.2)
    assert visitor.open(link).status == 200


@pytest.mark.parametrize(("working", "waiting"), [(3, 0), (70, 30)])
def test_a_short_rush_or_steady_work_turns_nobody_away(spend, visitor, working, waiting):
    spend(working, waiting)
    assert visitor.open(DEAL).status == 200


def test_after_an_overload_the_first_sign_of_another_is_enough(spend, visitor):
    spend(working=10)
    spend(waiting=1)
    spend(working=0.5)
    assert visitor.open(DEAL).status == 503


def test_a_game_in_progress_goes_on_and_can_be_reloaded(spend, visitor):
    visitor.open(f"{DEAL}/play")
    spend(working=5)
    moved = visitor.move("deal")
    assert visitor.open(moved.response.headers["HX-Replace-Url"]).step == moved.step == 1
    assert visitor.client.get(f"{DEAL}?step=5", headers=FRAGMENT).status_code == 200


def test_a_student_can_still_join_a_class(spend, app, visitor):
    room = visitor.client.post("/class", data={"link": DEAL}).location.partition("#")[0]
    spend(working=5)
    assert visitor.open(room).status == 200
    for link in ("/", room.replace("/class/", "/join/")):
        assert Visitor(app).open(link).status == 200


def test_whoever_has_begun_a_game_or_a_round_comes_back_to_it_by_its_link(spend, visitor):
    visitor.open(f"{DEAL}/play")
    visitor.move("deal")
    visitor.send("/10-20-30/round/5?at=1", cards="none")
    spend(working=5)
    assert visitor.client.get(f"{DEAL}/play", follow_redirects=True).status_code == 200
    assert visitor.open("/10-20-30/round/5").status == 200
    assert visitor.open("/10-20-30/round/6").status == 503
