"""Playing decks to their end, as a contest solution does."""

from collections.abc import Iterable, Iterator

from simulation import limits
from simulation.cards import Cards
from simulation.formats import Result
from simulation.games import Game
from simulation.messages import InputError
from simulation.rules import Rules
from simulation.timeline import History, Moment, play


def too_long(deck_number: int) -> InputError:
    return InputError(
        "Deck %(deck)d is still going after %(limit)s cards, the limit for one deck.",
        deck=deck_number,
        limit=f"{limits.CARDS_PER_DECK:,}",
    )


def within_limit(moments: Iterable[Moment], deck_number: int) -> Iterator[Moment]:
    for moment in moments:
        if moment.position.dealt > limits.CARDS_PER_DECK:
            raise too_long(deck_number)
        yield moment


def result_of(
    rules: Rules, deck: Cards, deck_number: int = 1, history: History | None = None
) -> Result:
    moments = within_limit(play(rules, deck, history=history), deck_number)
    return next(Result.of(m.ending.outcome, m.position) for m in moments if m.ending)


def judge(game: Game, decks: Iterable[Cards]) -> Iterator[str]:
    """The judge's line for each deck."""
    for number, deck in enumerate(decks, 1):
        yield game.format.line(number, result_of(game.rules, deck, number))
