import logging
from pathlib import Path

import pytest

from simulation import limits
from tests.together import play_on
from tests.visitor import FRAGMENT, Visitor, inside
from webapp.store import groups

TODAY = 20270115


@pytest.fixture
def link(visitor):
    link = visitor.submit("/group", ticket="a" * 32).response.request.path
    visitor.submit(link, name="Ann")
    return link


def joined(app, link, name):
    friend = Visitor(app)
    friend.submit(link, name=name)
    return friend


def race(visitor, link, game="shuffling-patience"):
    after = visitor.open(link).one("#after")["value"]
    return visitor.open(
        visitor.submit(f"{link}/race", game=game, after=after).response.request.path
    )


def enter(visitor, link):
    return visitor.open(visitor.submit(f"{link}/race").response.request.path)


def board(app, visitor, link):
    """As it is once the server has passed on the latest moves."""
    for chore in app.extensions["site"].ticks:
        inside(app, chore)
    return visitor.open(f"{link}?today={TODAY}", headers=FRAGMENT)


def tiles(page, part):
    return [" ".join(tile.text.split()) for tile in page.all(f"{part} [data-player]")]


def test_a_newcomer_sees_no_name_until_he_is_in(app, link):
    friend = Visitor(app)
    assert "Ann" not in friend.open(link).html
    assert friend.open(link, headers=FRAGMENT).status == 403
    assert "has_ended" in friend.open(f"{link}/now").html
    page = friend.submit(link, name="<b>Bo</b>")
    assert tiles(page, "#today-10-20-30") == ["Ann Not begun", "<b>Bo</b> Not begun"]
    assert not [tag for tag in page.all("meta, title") if "Ann" in str(tag)]


@pytest.mark.parametrize(
    "name", ["ann", " A n n ", "\uff21nn", "An\u200bn", "\u202eAnn", "", "\u3164", "x" * 21]
)
def test_a_name_that_cannot_be_told_apart_or_is_too_long_is_handed_back(app, link, name):
    page = Visitor(app).submit(link, name=name)
    assert (page.status, bool(page.text("[role=alert]"))) == (400, True)
    assert page.one("#name")["value"] == name


def test_a_full_group_says_so(app, link, monkeypatch):
    monkeypatch.setattr(limits, "GROUP_PLAYERS", 1)
    assert "limit of 1" in Visitor(app).submit(link, name="Bo").text("[role=alert]")


def test_a_race_gives_one_deal_and_an_order_that_a_latecomer_can_win(app, make_app, visitor, link):
    bo, cy = joined(app, link, "Bo"), joined(app, link, "Cy")
    deals = {page.one("#here")["value"] for page in (race(visitor, link), enter(bo, link))}
    assert len(deals) == 1
    play_on(visitor, ms=50_000)
    play_on(bo, moves=3)
    assert tiles(board(app, cy, link), "#latest-race")[0] == "Ann 0:50 #1"
    assert cy.page.all("#latest-race [data-player]")[1]["data-step"] == "3"
    enter(cy, link)
    play_on(cy, ms=40_000)
    play_on(bo, ms=50_000)
    order = ["Cy 0:40 #1", "Ann 0:50 #2", "Bo 0:50 #2"]
    assert sorted(tiles(board(app, cy, link), "#latest-race"), key=order.index) == order


def test_two_who_press_at_once_start_one_race_and_a_rematch_is_another(app, visitor, link, site):
    bo = joined(app, link, "Bo")
    for one in (visitor, bo, bo):
        one.submit(f"{link}/race", game="10-20-30", after="")
    assert site.database.read("SELECT count(*) FROM races") == [(1,)]
    assert bo.page.one("#table")["data-par"]
    bo.submit(bo.page.one("#rematch")["formaction"])
    assert site.database.read("SELECT count(*) FROM races") == [(2,)]


@pytest.mark.parametrize("part", ["#latest-race", "#today-10-20-30"])
def test_nothing_of_his_moves_reaches_her_until_she_has_finished(app, visitor, link, part):
    bo = joined(app, link, "Bo")

    def begin(one):
        if part == "#latest-race":
            one.open(one.submit(f"{link}/race", game="10-20-30", after="").response.request.path)
        else:
            one.open(f"/10-20-30/daily/{TODAY}")

    begin(bo)
    his = play_on(bo, moves=60)
    page = board(app, visitor, link)
    sent = page.html + visitor.open(f"{link}/now").html
    assert not any(
        secret in sent for secret in (his.one("#game-id")["value"], "line=", "data-card")
    )
    watch = page.one(f"{part} [data-player=Bo] a")["href"]
    assert "Finish this deal first" in visitor.open(watch).text("[role=alert]")
    begin(visitor)
    play_on(visitor)
    assert visitor.open(f"{watch}&step=999").piles == his.piles
    assert visitor.page.step == his.step
    play_on(bo)
    assert "data-autoplay" in visitor.open(watch).one("#stage")
    assert (visitor.page.step, visitor.page.text("#heading small")) == (0, "Bo")


def test_a_rematch_leaves_the_order_of_the_race_before(app, visitor, link):
    bo = joined(app, link, "Bo")
    race(visitor, link)
    enter(bo, link)
    play_on(visitor, ms=50_000)
    race(visitor, link)
    play_on(bo, ms=30_000)
    assert tiles(board(app, bo, link), "#race-before") == ["Bo 0:30 #1", "Ann 0:50 #2"]
    assert "0:30" in bo.open(f"{link}/now").html


def test_a_name_cannot_borrow_a_letter_to_pass_for_another(app, link):
    assert "one alphabet" in Visitor(app).submit(link, name="\u0410nn").text("[role=alert]")


def test_earlier_days_stay_on_the_page_for_a_week(app, visitor, link):
    for day in (20270108, 20270107):
        visitor.open(f"/shuffling-patience/daily/{day}")
        play_on(visitor, ms=day % 100 * 1000)
    assert [one.text for one in board(app, visitor, link).all("#week a")] == ["Ann 0:08"]


def test_a_replaced_link_shuts_out_only_newcomers(app, visitor, link):
    bo = joined(app, link, "Bo")
    assert bo.submit(f"{link}/link").status == 403
    new = visitor.submit(f"{link}/link").response.request.path
    assert (Visitor(app).open(link).status, Visitor(app).submit(link, name="Cy").status) == (
        404,
        404,
    )
    assert bo.open(link).response.request.path == new != link


def test_only_the_host_removes_and_the_next_member_succeeds_her(app, visitor, link):
    bo, cy = joined(app, link, "Bo"), joined(app, link, "Cy")
    ann, _bo, of_cy = (one["href"] for one in visitor.open(link).all("#member-list a"))
    assert bo.submit(of_cy).status == 403
    stream = iter(cy.client.get(f"{link}/events").response)
    next(stream)
    assert (visitor.open(of_cy).status, cy.open(link, headers=FRAGMENT).status) == (200, 200)
    visitor.submit(of_cy)
    assert (list(stream), cy.open(link, headers=FRAGMENT).status) == ([], 403)
    visitor.submit(ann)
    assert bo.open(link).text("#member-list") == "Bo Host Leave"


@pytest.mark.parametrize("way", ["left", "deleted", "idle"])
def test_a_group_that_has_ended_leaves_no_name(app, visitor, site, caplog, way):
    caplog.set_level(logging.DEBUG)
    link = visitor.submit("/group", ticket="b" * 32).response.request.path
    leave = visitor.submit(link, name="Zebedee").one("#member-list a")["href"]
    Visitor(app).submit(link, name="zebedee")
    race(visitor, link)
    if way == "idle":
        site.database.write("UPDATE groups SET touched = 0")
        inside(app, groups.delete_idle)
    else:
        visitor.submit(leave if way == "left" else f"{link}/end")
    database = Path(site.settings.database)
    stored = b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))
    assert (b"ebedee" in stored, "ebedee" in caplog.text) == (False, False)
    assert (visitor.open(link).status, site.database.read("SELECT * FROM races")) == (404, [])
