"""A player's runs of steps."""

import re

from tests.visitor import Visitor

PLAY = "/10-20-30/deal/13/play?rules=book"


def steps_in(page):
    return [int(step) for step in re.findall(r'id="table" data-step="(\d+)"', page.html)]


def first_decision(visitor):
    """Deal to the first match, and give its step and its cards."""
    visitor.open(PLAY)
    step = steps_in(visitor.move("self-deal", pace="matches"))[-1]
    taken = Visitor(visitor.client.application).open(f"/10-20-30/deal/13?step={step}&ask=reveal")
    return step, "-".join(card["data-at"] for card in taken.all(".answer"))


def test_a_run_ends_at_her_next_decision_and_stores_nothing_before_her_first_move(visitor):
    step, _cards = first_decision(visitor)
    assert steps_in(visitor.page) == list(range(1, step + 1))
    assert step > 5
    assert visitor.page.html.count("data-match") == 1
    assert "data-match" in visitor.page.html.rpartition("<template>")[2]
    assert not visitor.open("/").all(".unfinished")


def test_her_move_is_stored_with_the_run_that_follows_it(visitor):
    step, cards = first_decision(visitor)
    run = steps_in(visitor.move("take", cards, pace="matches", at=step))
    assert len(run) > 1
    assert run == list(range(step + 1, run[-1] + 1))
    assert visitor.open(visitor.page.one("#game")["data-post"]).step == run[-1]
    assert visitor.move("undo").step == step


def test_a_move_in_the_middle_of_a_run_is_made_on_the_table_that_she_sees(visitor):
    step, cards = first_decision(visitor)
    assert visitor.move("deal", at=3).step == 4
    assert visitor.move("take", cards, at=step + 1).status == 409
    assert visitor.move("take", cards, at=step).step == step + 1


def test_a_shared_step_tells_nothing_of_another_players_game(app, visitor):
    visitor.open(f"{PLAY}&beat=141-0-0-0-75")
    assert visitor.move("deal").all("#to-beat")
    other = Visitor(app)
    other.open(PLAY)
    assert not other.move("deal").all("#to-beat")
    assert visitor.page.one("#game")["data-post"].partition("?")[0] not in other.page.html


def test_a_move_whose_answer_was_lost_is_answered_again_with_its_run(visitor):
    step, cards = first_decision(visitor)
    before = visitor.page
    lost = visitor.move("take", cards, pace="matches", at=step)
    visitor.page = before
    again = visitor.move("take", cards, pace="matches", at=step)
    assert steps_in(again) == steps_in(lost)
    assert again.html == lost.html


def test_there_is_nothing_to_undo_before_her_first_move(visitor):
    step, _cards = first_decision(visitor)
    assert len(re.findall(r'data-move="undo"\s+aria-disabled', visitor.page.html)) == step
