"""Playing decks to their end, as a contest solution does."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from simulation import limits
from simulation.cards import Cards
from simulation.formats import Result
from simulation.game import Game, checked_game
from simulation.messages import InputError, thousands
from simulation.rules import Rules
from simulation.timeline import Moment, play


class Judged(NamedTuple):
    number: int
    deck: Cards
    result: Result


class Allowance:
    """The cards that may still be dealt for one paste. The command line has no such limit."""

    def __init__(self, cards: int | None = None) -> None:
        self.limit = cards
        self.spent = 0

    def spend(self, cards: int) -> None:
        self.spent += cards
        if self.limit is not None and self.spent > self.limit:
            raise InputError(
                "These games deal more than %(limit)s cards in all, the limit for this page. "
                "On the command line, patience judge and patience check have no such limit.",
                limit=thousands(self.limit),
            )


def too_long(deck_number: int) -> InputError:
    return InputError(
        "Deck %(deck)d is still going after %(limit)s cards, the limit for one deck.",
        deck=deck_number,
        limit=thousands(limits.CARDS_PER_DECK),
    )


def within_limit(moments: Iterable[Moment], deck_number: int) -> Iterator[Moment]:
    for moment in moments:
        if moment.position.dealt > limits.CARDS_PER_DECK:
            raise too_long(deck_number)
        yield moment


def result_of(rules: Game | Rules, deck: Cards, deck_number: int = 1) -> Result:
    """Play a deck to its end, and give its outcome, the cards dealt and the piles' sizes."""
    moments = within_limit(play(rules, deck), deck_number)
    return next(Result.of(m.ending.outcome, m.position) for m in moments if m.ending)


def judged(game: Game, decks: Iterable[Cards]) -> Iterator[Judged]:
    for number, deck in enumerate(decks, 1):
        yield Judged(number, deck, result_of(game.rules, deck, number))


def judge(game: Game, decks: Iterable[Cards]) -> Iterator[str]:
    """Give the judge's line for each deck."""
    form = checked_game(game).format
    return (form.line(number, result) for number, _, result in judged(game, decks))
