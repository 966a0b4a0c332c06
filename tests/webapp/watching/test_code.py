"""The programmer's view."""

from collections import defaultdict, deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulation.checking.answers import answer_of
from simulation.checking.first_difference import first_difference
from simulation.checking.key import Fault
from simulation.deals import numbered_deal
from simulation.games import GAMES
from simulation.judging.judge import judged
from simulation.operations import HAND, operations
from simulation.timeline import play
from tests import wrong_solutions
from tests.course import PACK
from webapp.games import PRESENTERS
from webapp.tables.code import yours_in


def queues_of(position):
    piles = {str(number): deque(pile) for number, pile in enumerate(position.piles, 1)}
    return defaultdict(deque, piles | {HAND: deque(position.hand)})


@pytest.mark.parametrize("game", GAMES, ids=repr)
@given(deal=st.integers(1, 10**9))
def test_each_steps_operations_on_plain_deques_reach_the_next_position(game, deal):
    for step in filter(None, (moment.step for moment in play(game, numbered_deal(deal)))):
        queues = queues_of(step.before)
        for name, queue, card in operations(step):
            if name == "append":
                queues[queue].append(card)
            else:
                assert getattr(queues[queue], name)() == card
        assert queues == queues_of(step.after)


def done_on(page):
    return [(one["data-op"], one["data-list"], one["data-value"]) for one in page.all("[data-op]")]


def test_a_pick_up_shows_its_operations_its_checks_and_its_line(visitor):
    plain = visitor.open("/10-20-30/deal/13?step=27")
    page = visitor.open("/10-20-30/deal/13?step=27&code=1")
    assert (page.piles, page.highlight, "code.css" in plain.html) == (
        plain.piles,
        plain.highlight,
        False,
    )
    assert done_on(page) == [
        *(("popleft", "3", "AD"), ("popleft", "3", "3D"), ("pop", "3", "6D")),
        *(("append", "hand", card) for card in ("AD", "3D", "6D")),
    ]
    assert [check.text for check in page.all(".checks li")] == [
        "First two and last: 1 + 3 + 6 = 10 ✓",
        "Last three: 7 + 7 + 6 = 20 not reached",
    ]
    assert page.text(".outline [aria-current]") == "Move the first that fits to the hand"
    assert visitor.press("next").all("#code")


def test_each_pile_is_a_candidate_up_to_the_one_that_fits(visitor):
    page = visitor.open("/shuffling-patience/deal/236?step=8&code=1")
    assert [check.text for check in page.all(".checks li")] == [
        "1 and 4: 5 + 6 ✓",
        "1 and 5: 5 + 6 not reached",
    ]


@pytest.mark.parametrize(("step", "pile"), [(2, 1), ("end", 7)])
def test_the_sums_of_a_deal_name_their_pile(visitor, step, pile):
    page = visitor.open(f"/10-20-30/deal/1?step={step}&code=1")
    assert page.text(".checks li:first-child").startswith(f"Pile {pile} has")


def test_no_pile_is_next_while_a_match_waits_and_the_set_answers_no_question(visitor):
    assert not visitor.open("/shuffling-patience/deal/10?step=5&code=1").all(".next")
    assert "In the set: 16" in visitor.open("/10-20-30/deal/13?step=15&code=1").text()
    assert "In the set: 15" in visitor.press("ask").text()


def test_a_draw_shows_the_count_the_set_and_the_way_round_the_loop(visitor):
    page = visitor.open("/10-20-30/deal/11613?step=end&code=1")
    assert ("Cards dealt: 91" in page.text(), "In the set: 84" in page.text()) == (True, True)
    key = page.text(".looked-up samp")
    assert page.text(".set [aria-current]") == f"Step 79 {key}"
    assert "set at step 79, so the game is a draw" in page.text("#sentence")
    earlier = visitor.press("walk")
    assert (earlier.step, earlier.text(".set li:last-child samp")) == (79, key)


def test_it_follows_the_teacher_and_goes_into_a_file_and_an_embed(app, visitor):
    room = visitor.start_class("/10-20-30/deal/13?step=26")
    visitor.send(visitor.page.one("#controls")["data-here"], code=1)
    visitor.press("next")
    assert len(done_on(visitor.open(room.replace("class", "join")))) == 6
    link = "/10-20-30/table/4S5HAD-x-KC-9H-2S-3S-7D-5C8C?last=1&code=1&step=1"
    for page in (
        visitor.open("/export", query_string={"link": link}),
        visitor.open(link.replace("?", "/embed?")),
    ):
        assert len(done_on(page)) == 6


@pytest.mark.parametrize("mistake", ["No chains", "Reversed triple", "Early loss"])
def test_the_desk_leads_to_both_sets_of_operations(visitor, mistake):
    output = wrong_solutions.solve("246", PACK, mistake)
    report = visitor.submit("/10-20-30/judge", input=PACK, output=output)
    ours, theirs = visitor.open(report.one(".diagnosis a")["href"]).one(".differs").all("td")
    assert "" != ours.text != theirs.text != ""
    assert (bool(visitor.press("back").all(".differs")), bool(done_on(visitor.page))) == (
        False,
        True,
    )
    assert visitor.press("next").one(".differs").all("td") == [ours, theirs]


@pytest.mark.parametrize("presenter", PRESENTERS, ids=lambda one: one.game.slug)
def test_the_lesson_for_programmers_shows_real_misreadings_and_ends_at_the_desk(visitor, presenter):
    game = presenter.game
    for scene in (one for one in presenter.for_programmers if one.yours):
        fault = Fault(
            next(judged(game, [numbered_deal(scene.deal)])), "", answer_of(game.format, "?")
        )
        partings = [first_difference(game, one, fault) for one in game.misreadings]
        assert (scene.last, scene.yours) in [(one.step, yours_in(one)) for one in partings]
    page, compared = visitor.open(f"/{game.slug}/rules/queues"), 0
    while not page.all("#ways-on"):
        page = visitor.press("next")
        compared += len(page.one("#code").all(".differs"))
    assert (compared, bool(page.outcome)) == (2, True)
    assert [link.text for link in page.all("#ways-on a")] == ["Test pack", "Judge desk"]
