"""Pointing at cards, answering by them, and asking "what if?"."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulation.cards import PACK, RANKS
from simulation.deals import numbered_deal
from simulation.games import GAMES
from simulation.messages import InputError
from simulation.playing.solver import solve
from simulation.playing.what_if import CLEAR, HAND, REMOVE, Spot, changed
from simulation.positions import position_in, word_for
from simulation.timeline import play
from tests.visitor import FRAGMENT

POSITION = "/10-20-30/table/4S5H6D-x-KC-9H-2S-3S-7D-5C8C"


@pytest.mark.parametrize(
    ("link", "sentence"),
    [
        ("10-20-30/deal/13?step=26&point=3.1-3.2", "A + 3 = 4"),
        ("10-20-30/deal/13?step=26&point=3.1-3.2-3.5", "A + 3 + 6 = 10. A match!"),
        ("10-20-30/deal/13?step=26&point=3.1-3.2-3.3", "A + 3 + 7 is 11, not 10, 20 or 30."),
        ("10-20-30/deal/13?step=26&point=3.3-3.4-3.5", "the first two and the last come first."),
        (
            "10-20-30/table/5S5H10D-KC-x-x-x-x-x-2C?point=1.1-1.2-1.3",
            "only pile 2 is looked at now.",
        ),
        ("shuffling-patience/table/5S-6H-x?point=1.1-2.1", "no card is left to cover it."),
    ],
)
def test_pointed_cards_show_their_sum_and_what_they_come_to(visitor, link, sentence):
    page = visitor.open(f"/{link}")
    assert page.text("#sentence").endswith(sentence)
    assert len(page.all("[data-pointed]")) == link.count(".")
    assert "point=" in page.one("[property='og:image']")["content"]
    assert "point=" not in page.one("#next")["href"] or page.outcome


def test_a_question_is_answered_by_its_cards_and_an_old_letter_is_the_same(visitor):
    tapped, lettered = (
        visitor.open(f"/10-20-30/deal/13?step=26&ask={a}") for a in ("3.3-3.4-3.5", "C")
    )
    assert tapped.text("#sentence") == lettered.text("#sentence")
    assert tapped.text("#sentence").startswith("Not quite. These total 20, but")
    assert (
        visitor.open("/10-20-30/deal/13?step=26&ask=3.1-3.2-3.5").text("#sentence")[:6] == "Right!"
    )
    assert visitor.open("/10-20-30/deal/13?step=26&ask=3.9").status == 400


@pytest.mark.parametrize(
    ("link", "drawn"),
    [
        ("deal/236?step=7&ask=reveal", ["6"]),
        ("rules/earliest-partner?step=8", ["6"]),
        ("deal/236?step=8", []),
    ],
)
def test_a_match_that_lost_is_named_by_its_piles_and_drawn_only_if_that_is_the_point(
    visitor, link, drawn
):
    page = visitor.open(f"/shuffling-patience/{link}")
    assert [card["data-card"][0] for card in page.all("#table .lost")] == drawn
    assert "Piles 1 and 5 match too, but pile 4" in page.text("#sentence")


def what_if(visitor, link, *changes):
    spot, placed = "deck.1", ""
    for change in changes:
        spot, _, put = change.rpartition(" ") if " " in change else (spot, "", change)
        query = {"link": link, "at": spot, "put": put, "placed": placed}
        keys = visitor.open("/what-if", query_string=query, headers=FRAGMENT).one("#keys")
        link, spot, placed = keys["data-link"], keys["data-spot"], keys["data-placed"]
    return visitor.open(link)


def test_the_next_card_is_a_7_and_one_press_returns(visitor):
    real = visitor.open("/10-20-30/deal/1?step=3")
    page = what_if(visitor, "/10-20-30/deal/1?step=3", "7")
    assert (page.piles, page.one("#table")["data-dealt"]) == (real.piles, "10")
    assert ("Loss" in page.text("#real"), "Not a real pack" in page.text("h1")) == (True, False)
    assert visitor.press("next").piles["4"][-1][0] == "7"
    assert visitor.open(visitor.page.one("#to-real")["href"]).piles == real.piles


@pytest.mark.parametrize("game", ["10-20-30", "shuffling-patience"])
def test_a_pile_is_cleared_and_filled_and_is_looked_at_first(visitor, game):
    page = what_if(
        visitor,
        f"/{game}/rules/{'dealing' if '-20-' in game else 'court'}",
        "2 clear",
        *"456",
        "4 clear",
    )
    assert [card[0] for card in page.piles["2"]] == list("456")
    assert game != "10-20-30" or ("4" not in page.piles and "pile 2" in page.text("#sentence"))


@pytest.mark.parametrize("change", ["5.1 9", "5.1 2", "5.2 A", "3.1 K"])
def test_the_next_card_still_goes_where_it_was_going(visitor, change):
    real = "/10-20-30/deal/148?step=21"
    going = visitor.open(real).text("#table .next .number")
    page = what_if(visitor, real, change)
    visitor.send("/lesson/scenes", link=page.one("#here")["value"])
    assert visitor.open("/lesson/open").text("#table .next .number") == going
    visitor.page = page
    while visitor.press("next").highlight:
        pass
    assert visitor.page.text("#sentence").endswith(f"goes on pile {going}.")


def test_a_match_that_is_waiting_is_not_lost_to_a_change_elsewhere(visitor):
    what_if(visitor, "/10-20-30/deal/13?step=26", "6.4 9")
    assert visitor.press("next").highlight == ["AD", "3D", "6D"]


def test_a_lessons_scenes_are_still_there_after_a_what_if(visitor):
    link = what_if(visitor, "/10-20-30/rules/priority", "7").one("#here")["value"]
    scenes = visitor.dialog("scenes", link).all("li a")
    assert (len(scenes), visitor.open(scenes[1]["href"]).step) == (12, 22)
    assert len(visitor.submit("/lesson/copy", link=link).all("form.scene")) == 12


@pytest.mark.parametrize("later", [("2 clear", "5"), ("deck.1 5",), ("3.1 4", "3.2 6")])
def test_a_later_change_takes_back_no_card_that_she_placed(visitor, later):
    page = what_if(visitor, "/10-20-30/deal/1?step=20", "1 clear", *"456", *later)
    assert [card[0] for card in page.piles["1"]] == list("456")


@pytest.mark.parametrize("link", ["shuffling-patience/table/x", "10-20-30/table/5C" + "-x" * 7])
def test_a_position_that_is_over_says_so(visitor, link):
    assert (
        visitor.open(f"/{link}/picture.svg").status == visitor.open(f"/{link}/play").status == 200
    )
    assert visitor.open(f"/{link}").text("#sentence") == "In this position the game is over."


def test_pointing_at_a_revealed_question_keeps_its_reason(visitor):
    plain = visitor.open("/10-20-30/deal/13?step=26&ask=reveal")
    page = visitor.open("/10-20-30/deal/13?step=26&ask=reveal&point=3.1-3.2-3.3")
    assert page.text("#tapped") == "A + 3 + 7 is 11, not 10, 20 or 30."
    assert page.text("#sentence") == plain.text("#sentence")


@pytest.mark.parametrize("page", ["/play", "/embed", "/picture.svg", "/chart.svg", "/trace.txt"])
def test_a_position_stands_wherever_a_deal_does(visitor, page):
    assert visitor.open(f"{POSITION}{page}?last=1&dealt=30").status == 200


def test_it_is_played_stored_and_saved_but_has_no_judge_input(visitor):
    visitor.open(f"{POSITION}/play?last=1&dealt=30")
    assert visitor.move("deal").piles["3"] == ["KC", "5C"]
    assert (
        visitor.open(visitor.open("/").one(".unfinished a")["href"]).one("#table")["data-dealt"]
        == "31"
    )
    assert visitor.open("/export", query_string={"link": POSITION}).status == 200
    assert visitor.open(f"{POSITION}/input.txt").status == 404
    assert "judge input" not in visitor.dialog("share", POSITION).text()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("10-20-30/table/4S-5H", "has 7 piles"),
        ("10-20-30/table/4S-x-x-x-x-x-x-5Z", '"5Z", is not a card'),
        ("10-20-30/table/4S-x-x-x-x-x-x-5H?last=8", "no pile 8"),
        ("10-20-30/table/4S-x-x-x-x-x-x-5H?dealt=many", "whole number"),
        ("shuffling-patience/table/4S-x-5H-6D", "Pile 2 has no cards"),
        ("shuffling-patience/table/" + "4S-" * 17 + "x", "at most 16 piles"),
        ("shuffling-patience/table/" + "4S" * 53, "at most 52 cards"),
    ],
)
def test_a_bad_position_is_refused_by_its_cause(visitor, link, cause):
    assert (cause in visitor.open(f"/{link}").text(), visitor.page.status) == (True, 400)


@pytest.mark.parametrize("game", GAMES, ids=repr)
@given(
    st.lists(
        st.lists(st.sampled_from([*PACK, "x", "1"]), max_size=5).map("".join),
        min_size=7,
        max_size=9,
    )
)
def test_any_position_is_played_to_its_end_or_is_refused(game, parts):
    try:
        position = position_in(game.rules, "-".join(parts))
    except InputError:
        return
    assert list(play(game, position))[-1].ending
    assert solve(game.rule_sets["free"], position, budget=500).verdict


@pytest.mark.parametrize("game", GAMES, ids=repr)
@given(deal=st.integers(1, 10**6) | st.just(11613), step=st.integers(0, 90))
def test_a_position_from_a_real_deal_plays_on_as_that_deal_does(game, deal, step):
    rest = list(play(game, numbered_deal(deal)))[step:][:300]
    for start in (moment.position for moment in rest[:1]):
        again = play(game, position_in(game.rules, word_for(start), start.active + 1, start.dealt))
        *before, (real, last) = zip(rest, again, strict=False)
        assert [one.position for one, _ in before] == [one.position for _, one in before]
        assert real.position == last.position
        if not real.ending or real.ending.repeats is None:
            assert real.ending == last.ending


@pytest.mark.parametrize("game", GAMES, ids=repr)
@given(
    st.lists(
        st.tuples(
            st.integers(HAND, 2), st.integers(0, 4), st.sampled_from([*RANKS, REMOVE, CLEAR])
        ),
        max_size=3,
    )
)
def test_a_real_pack_stays_one(game, changes):
    position = list(play(game, numbered_deal(10)))[12].position
    for pile, depth, change in changes:
        if (pile, change) != (HAND, CLEAR):
            position = changed(game.rules, position, Spot(pile, depth), change).position
    assert sorted(sum(position.piles, position.hand)) == sorted(PACK)


def test_questions_are_one_switch_for_a_whole_lesson(visitor):
    assert visitor.open("/10-20-30/rules/priority").all("#none")
    visitor.open("/10-20-30/rules/priority?questions=0")
    assert not any(visitor.press("next").all("#none") for _ in range(6))
