"""A game with an end: Just the choices, misses, squares, and carrying a record."""

import re

import pytest

from tests.visitor import Visitor
from webapp.store import games

#: Deal 549568. By the known answers, match 1 misses after the lines 1 and 12, and 2 after 12211.
DAY = "/10-20-30/daily/20270115"


def last_step(page):
    """Keep only the step that an answer ends at, as the page does once it has shown the others."""
    steps = re.findall(r"<template>(.*?)</template>", page.html, re.DOTALL)
    if steps:
        own = re.search(r'<div id="game".*?(?=<template>)', page.html, re.DOTALL)[0]
        page.html = f"{steps[-1]}{own}</div>"
    return page


def go_on(visitor, move="self-deal", cards=""):
    visitor.page = last_step(visitor.move(move, cards, pace="choices", today=20270115))
    return visitor.page if visitor.page.all("#options") or visitor.page.outcome else go_on(visitor)


def choose(visitor, digits):
    for digit in digits:
        go_on(visitor, "take", visitor.page.one(f"[data-option='{digit}']")["data-cards"])
    return visitor.page


@pytest.fixture
def player(visitor):
    visitor.open(DAY)
    go_on(visitor)
    return visitor


def win(visitor):
    while not visitor.page.outcome:
        hint = visitor.move("hint-cards")
        go_on(visitor, "take", "-".join(card["data-at"] for card in hint.all(".held.pointed")))
    return visitor.page


def misses(page):
    return int(page.one("#table")["data-misses"])


def squares(page):
    return [square["class"] for square in page.all("#squares button")]


def test_the_cards_play_themselves_to_the_first_choice_and_nothing_is_stored(player, site):
    assert player.page.text("#standing") == "Cards: 42 of 120 Par: 87 Misses: 0 of 2"
    assert site.database.read("SELECT * FROM games") == []
    take, leaves, coming = player.page.one("[data-option='1']").all(".part")
    assert [len(part.all(".held")) for part in (take, leaves, coming)] == [3, 3, 3]


def test_every_match_that_is_taken_for_her_is_lit(visitor):
    visitor.open("/10-20-30/deal/549568/play")
    steps = visitor.move("self-deal", pace="choices").html.split('id="table"')[1:]
    assert sum("data-highlight" in step for step in steps) == len(steps) - (42 - 7) > 3


def test_a_miss_is_said_at_once_and_counts_once_and_the_choice_comes_back(player):
    before = choose(player, "1")
    cards = before.one("[data-option='1']")["data-cards"]
    for _ in range(2):
        page = player.move("take", cards, pace="choices")
        assert (page.piles, misses(page)) == (before.piles, 1)
        assert page.text("#sentence") == (
            "A miss. The other match leaves Q 8 … J 3, and the 7 that comes next makes 20."
        )
    page = player.open(page.one("#game")["data-post"])
    assert (misses(page), page.one("[data-option][aria-disabled]")["data-option"]) == (1, "1")


def test_a_miss_that_could_not_be_seen_costs_nothing(visitor):
    visitor.open("/10-20-30/deal/1040104/play?step=39")
    page = choose(visitor, "1")
    assert (misses(page), "costs nothing" in page.text("#sentence")) == (0, True)


def test_the_second_miss_loses_and_a_later_win_goes_on_no_record(app, player):
    lost = choose(player, "1121")
    address = lost.one("#game")["data-post"]
    assert (lost.outcome, misses(lost), squares(lost)) == ("loss", 2, ["miss", "miss"])
    assert lost.one("#challenge")["data-text"].splitlines()[1:] == [
        "❌❌",
        "Not won · Days in a row: 1",
    ]
    assert [player.move(move).status for move in ("undo", "hint-cards", "deal")] == [422] * 3
    assert Visitor(app).open(address).outcome == "loss"
    player.move("play-on")
    assert "no record" in win(player).text(".final")
    record = player.open("/record")
    assert (record.text("#games-played"), record.text("#games-won")) == ("1", "0")


def test_a_square_goes_by_what_she_picked_first_and_opens_with_its_reason(player):
    choose(player, "112")
    won = win(player)
    assert (squares(won)[0], set(squares(won)[1:])) == ("miss", {"best"})
    again = player.open(won.all("#squares button")[0]["hx-get"])
    assert again.text("h2") == "Your choice at card 67"
    assert "the 7 that comes next" in again.text("p")
    assert [bool(option.all(".tag")) for option in again.all(".option")] == [True, False]


def test_a_finished_game_is_finished(player):
    won = win(player)
    assert won.all("#undo, #redo") == []
    assert [player.move(move).status for move in ("undo", "redo")] == [422, 422]
    assert player.page.outcome == "win"


def test_a_winners_address_offers_the_deal_and_shows_no_move(app, player):
    address = win(player).one("#game")["data-post"]
    friend = Visitor(app)
    theirs = friend.open(address)
    assert (theirs.text("#another"), theirs.all("#squares [hx-get]")) == ("Play this deal", [])
    start = friend.open(theirs.one("#another")["href"])
    assert (start.step, bool(start.all("#to-beat"))) == (0, True)


def test_a_game_that_is_already_past_hope_of_the_limit_plays_on_as_it_was(visitor):
    visitor.open("/10-20-30/deal/549568/play?line=11&step=84")
    page = choose(visitor, "1")
    assert (misses(page), page.step > 84) == (0, True)


def test_on_any_other_deal_nothing_is_searched_unasked(visitor, monkeypatch):
    monkeypatch.setattr("webapp.web.workers.Worker.run", None)
    visitor.open("/10-20-30/deal/10164/play")
    go_on(visitor)
    while visitor.page.step < 200:
        assert not choose(visitor, "1").all(".miss, [data-misses]")


def test_a_race_has_no_hint_and_its_sentence_does_not_deny_the_match(visitor):
    page = visitor.open("/shuffling-patience/deal/318/play?rules=free&step=7")
    assert (page.all("#hint"), visitor.move("hint-cards").status) == ([], 422)
    assert re.fullmatch(r"The .* goes on pile 7\. Find the match\.", page.text("#sentence"))


def test_her_record_has_its_figures_and_the_spread_of_her_results(player):
    win(player)
    player.open("/10-20-30/deal/1/play?rules=book")
    while not player.page.outcome:
        hint = player.move("hint-cards").all(".held.pointed")
        player.move("take" if hint else "deal", "-".join(card["data-at"] for card in hint))
    page = player.open("/record?today=20270117")
    figures = ("games-played", "share-won", "days-in-a-row", "longest-run")
    assert [page.text(f"#{name}") for name in figures] == ["2", "50%", "0", "1"]
    assert [count.text for count in page.all(".spread label b")] == ["1", "0", "0", "0", "1"]


def link_of(visitor):
    return visitor.submit("/record").one("#record-link")["value"]


def test_carrying_a_record_again_keeps_the_further_on_copy(app, player):
    address = choose(player, "1").one("#game")["data-post"]
    link, other = link_of(player), Visitor(app)

    def unfinished():
        other.submit(link)
        return [other.open(a["href"]).step for a in other.open("/").all(".unfinished li a")]

    assert unfinished() == [player.open(address).step]
    further = choose(player, "2").step
    assert unfinished() == [further]
    win(other)
    choose(player, "2")
    assert unfinished() == []
    player.submit(link_of(other))
    assert (player.open(address).outcome, player.open("/").all(".unfinished li")) == ("win", [])
    with app.app_context():
        assert len(list(games.played(games.get(address.rpartition("/")[2]).owner))) == 1


def test_the_link_is_not_offered_where_there_is_nothing_to_carry(visitor):
    visitor.send("/10-20-30/deal/1?step=7")
    assert visitor.open("/record").all("[formaction='/record']") == []


def test_a_phone_is_given_our_name_and_icon(visitor):
    manifest = visitor.client.get(visitor.open("/").one("[rel=manifest]")["href"]).json
    assert manifest["name"] == "Patience Table"
    assert [visitor.client.get(icon["src"]).status_code for icon in manifest["icons"]] == [200, 200]


def test_starting_a_lost_day_again_does_not_win_it(player):
    choose(player, "1121")
    player.open("/10-20-30/deal/549568/play?day=20270115&again=1")
    go_on(player)
    assert "no record" in win(player).text(".final")
    assert player.open("/record").text("#games-won") == "0"


def test_a_result_that_had_hints_says_so(player):
    assert "· Hints: " in win(player).one("#challenge")["data-text"]


def test_a_choice_that_cannot_be_thought_out_says_so(player):
    assert "as good as one another" in player.page.text("#sentence")


def test_carrying_loses_no_result_and_no_miss(app, player):
    choose(player, "11")
    further, taker = Visitor(app), Visitor(app)
    further.open(DAY)
    go_on(further)
    choose(further, "12")
    player.submit(link_of(further))
    assert (misses(player.open(DAY)), player.page.step) == (1, further.open(DAY).step)
    choose(player, "1")
    taker.open("/10-20-30/deal/549568/play?day=20270115&line=1221&step=90")
    go_on(taker)
    win(taker)
    taker.submit(link_of(player))
    assert taker.open("/record").text("#games-played") == "1"


def test_the_square_of_a_best_match_says_so_even_where_it_could_not_win(visitor):
    asked = {"link": "/10-20-30/deal/1271410/play", "line": "1"}
    said = visitor.open("/play/choice", query_string=asked).text()
    assert ("You took the best match" in said, "could not win" in said) == (True, True)
