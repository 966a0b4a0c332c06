"""A match is drawn from what its step says of the cards, in any game."""

import pytest

from simulation.rules import Match, Position, Step
from tests.elevens import ElevensPresenter
from webapp.games import PRESENTERS
from webapp.tables.piles import pile_views

NINE_CARDS = "/elevens/table/4S-2C-7H-2D-2H-2S-3C-3D-3H"


@pytest.fixture(params=["games/grid.html", "games/fans.html"])
def app(make_app, request):
    presenter = ElevensPresenter()
    presenter.board = request.param
    return make_app([*PRESENTERS, presenter])


@pytest.mark.parametrize("page", ["", "/picture.svg"])
@pytest.mark.parametrize("refill", [("KS", "QS"), ("7H", "4S")], ids=["new cards", "the same two"])
def test_discarded_cards_are_lit_where_they_lay_when_their_places_are_refilled(
    visitor, page, refill
):
    shown = visitor.open(f"{NINE_CARDS}-{''.join(refill)}5D{page}?step=1")
    for pile, discarded, dealt in zip("13", ("4S", "7H"), refill, strict=True):
        cards = shown.all(f"[data-pile='{pile}'] [data-card]")
        assert {
            (card["data-card"], "data-highlight" in card, "data-taken" in card) for card in cards
        } == {(discarded, True, True), (dealt, False, False)}


def drawn(before, after, places, removed):
    """Each pile's cards, with a star on those in the match and brackets round those taken."""
    cards = tuple(before[pile][depth] for pile, depth in places)
    positions = [Position(piles, (), 0, 0) for piles in (before, after)]
    step = Step(*positions, Match("any", places, cards), (), removed)
    return [
        " ".join(
            (f"({view.card})" if view.taken else view.card) + "*" * view.matched
            for view in pile.card_views(tappable=False)
        )
        for pile in pile_views(step.after, step)
    ]


def test_part_of_a_match_may_stay_on_the_table():
    piles = drawn([("2S", "9D", "AS")], [("9D", "AS")], ((0, 0), (0, 2)), removed=((0, 0),))
    assert piles == ["(2S)* 9D AS*"]


def test_a_pile_may_leave_the_table_with_its_card():
    piles = drawn([("5S",), ("5H",)], [("5S",)], ((0, 0), (1, 0)), removed=((1, 0),))
    assert piles == ["5S*", "(5H)*"]
