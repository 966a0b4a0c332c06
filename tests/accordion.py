"""A third game, which exists only in the tests. Its step moves a whole pile onto another."""

from typing import ClassVar

from simulation.formats import Format178
from simulation.game import RULE_BOOK, Game
from simulation.playing.drills.drill import Drill, Level, Mistake
from simulation.rules import Match, Outcome, Position, Rules, Step
from webapp.games.presenter import Presenter


class Accordion(Rules):
    """A pile goes onto the third or first to its left, if their tops share a rank or a suit."""

    def start(self, deck):
        return Position((), deck, 0, 0)

    def matches(self, position):
        piles = position.piles
        return [
            Match(
                "move", ((to, len(piles[to]) - 1), (at, len(pile) - 1)), (piles[to][-1], pile[-1])
            )
            for at, pile in enumerate(piles)
            for to in (at - 3, at - 1)
            if to >= 0 and set(piles[to][-1]) & set(pile[-1])
        ]

    def take(self, position, match):
        (to, _), (at, _) = match.places
        piles = list(position.piles)
        piles[to] += piles.pop(at)
        return Step(position, position._replace(piles=tuple(piles), active=to), match, ())

    def next_pile(self, position):
        return len(position.piles)

    def deal(self, position):
        pile = self.next_pile(position)
        piles = (*position.piles, position.hand[:1])
        after = Position(piles, position.hand[1:], position.dealt + 1, pile)
        return Step(position, after, None, (pile,))

    def outcome(self, position):
        if position.hand:
            return None
        return Outcome.WIN if len(position.piles) == 1 else Outcome.LOSS


class AccordionFormat(Format178):
    def line(self, deck_number, result):
        return f"{len(result.pile_sizes)} left: " + " ".join(map(str, result.pile_sizes))


class AccordionDrill(Drill):
    levels: ClassVar = {
        1: Level(
            [lambda position, found: len(found) == 1] * 8,
            [lambda position, found: not found] * 4,
            range(4, 20),
        ),
    }

    def asked_about(self, position):
        return tuple(pile[-1] for pile in position.piles)

    def habits(self, position, answer):
        return set()

    def mistake(self, position, tapped):
        return Mistake.NO_PATTERN


ACCORDION = Game(
    "accordion",
    "127",
    {RULE_BOOK: Accordion()},
    AccordionFormat(),
    (Outcome.WIN, Outcome.LOSS),
    drill=AccordionDrill(),
)


class AccordionPresenter(Presenter):
    game = ACCORDION
    board = "games/grid.html"
    name = "Accordion"

    def summary(self):
        return ["Deal in a row.", "Move a pile onto a like card.", "Tops match in {rank, suit}."]

    def sentence(self, moment):
        return "A pile moves." if moment.step and moment.step.match else "A card is dealt."

    def ending(self, moment):
        return "The hand is empty."

    def joined(self, match):
        return " on ".join(reversed(match.cards))
