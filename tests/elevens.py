"""A game that exists only in the tests. One step both discards cards and deals others."""

from simulation.formats import Format178
from simulation.game import RULE_BOOK, Game
from simulation.rules import Outcome, Position, Step
from simulation.shuffling_patience import ShufflingPatience
from webapp.games.presenter import Presenter

PLACES = 9


class Elevens(ShufflingPatience):
    """Lay out nine cards. Discard any group, and fill its places from the hand."""

    def start(self, deck):
        return Position(tuple((card,) for card in deck[:PLACES]), deck[PLACES:], PLACES, 0)

    def take(self, position, match):
        emptied = [pile for pile, _ in match.places]
        refilled = tuple(emptied[: len(position.hand)])
        piles = list(position.piles)
        for order, pile in enumerate(emptied):
            piles[pile] = position.hand[order : order + 1]
        count = len(refilled)
        after = Position(tuple(piles), position.hand[count:], position.dealt + count, refilled[-1])
        return Step(position, after, match, dealt_to=refilled, removed=match.places)

    def outcome(self, position):
        return Outcome.LOSS if position.hand else Outcome.WIN


class ElevensPresenter(Presenter):
    game = Game("elevens", "11", {RULE_BOOK: Elevens()}, Format178(), (Outcome.WIN, Outcome.LOSS))
    board = "games/grid.html"
    name = "Elevens"

    def summary(self):
        return ["Lay out nine cards.", "Discard a group, and refill.", "Empty the hand to win."]

    def sentence(self, moment):
        return "A group is discarded." if moment.step else "Nine cards are laid out."

    def ending(self, moment):
        return "No group is left."
