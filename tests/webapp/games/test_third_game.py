"""A game that exists only here needs no change to any route or table."""

import pytest

from simulation.formats import Format178
from simulation.games import RULE_BOOK, Game
from simulation.rules import Match, Outcome, Position, Rules, Step
from tests.visitor import Visitor
from webapp.games import PRESENTERS
from webapp.games.presenter import Presenter


class Snap(Rules):
    """Deal onto one pile, and throw away two cards running of one suit."""

    def start(self, deck):
        return Position(((),), deck, 0, 0)

    def matches(self, position):
        (pile,) = position.piles
        if len(pile) < 2 or pile[-1][1] != pile[-2][1]:
            return []
        return [Match("snap", ((0, len(pile) - 2), (0, len(pile) - 1)), pile[-2:])]

    def take(self, position, match):
        return Step(position, position._replace(piles=(position.piles[0][:-2],)), match, ())

    def next_pile(self, position):
        return 0

    def deal(self, position):
        piles = (position.piles[0] + position.hand[:1],)
        return Step(position, Position(piles, position.hand[1:], position.dealt + 1, 0), None, (0,))

    def outcome(self, position):
        if position.hand:
            return None
        return Outcome.WIN if len(position.piles[0]) < 26 else Outcome.LOSS


class SnapPresenter(Presenter):
    game = Game("snap", "0", {RULE_BOOK: Snap()}, Format178(), (Outcome.WIN, Outcome.LOSS))
    board = "boards/grid.html"
    name = "Snap"

    def summary(self):
        return ["Deal.", "Snap on a suit.", "Halve the pack."]

    def sentence(self, moment):
        return "Snap!" if moment.step and moment.step.match else "No snap."

    def ending(self, moment):
        return "The hand is empty."


@pytest.fixture
def app(make_app):
    return make_app([*PRESENTERS, SnapPresenter()], public_url="https://cards.example")


def test_it_can_be_watched_and_shared(app, visitor):
    assert "Snap on a suit." in visitor.open("/").text()
    visitor.open("/snap/deal/1")
    page = visitor.press("next-match")
    assert (page.step, page.highlight, page.text("#sentence")) == (3, ["9S", "7S"], "Snap!")
    assert "Snap · Deal 1" in visitor.open("/").text(".unfinished")

    link = visitor.open("/snap/deal/1/share?step=3").one("#share-link")["value"]
    friend = Visitor(app)
    assert friend.open(link.removeprefix("https://cards.example")).highlight == ["9S", "7S"]
    assert friend.press("end").outcome in ("win", "loss")


@pytest.mark.parametrize("page", ["play", "odds", "find", "judge", "show/loss", "deal/1/log"])
def test_its_other_pages_open(visitor, page):
    assert visitor.open(f"/snap/{page}").status == 200
