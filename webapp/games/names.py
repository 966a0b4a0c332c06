"""Words that every game shares."""

from collections.abc import Iterable
from functools import reduce

from simulation.cards import Card, Cards, rank_label, suit_sign
from simulation.messages import Message
from simulation.operations import HAND
from simulation.rules import Outcome
from webapp.web.language import _, translated

RANK_NAMES = {
    "A": Message("ace"),
    "J": Message("jack"),
    "Q": Message("queen"),
    "K": Message("king"),
}
SUIT_NAMES = {
    "C": Message("clubs"),
    "D": Message("diamonds"),
    "H": Message("hearts"),
    "S": Message("spades"),
}
OUTCOME_NAMES = {
    Outcome.WIN: Message("Win"),
    Outcome.LOSS: Message("Loss"),
    Outcome.DRAW: Message("Draw"),
    Outcome.OVERFLOW: Message("Out of room"),
}


def card_name(card: Card) -> str:
    """As it is spoken: "queen of hearts"."""
    rank = translated(RANK_NAMES[card[0]]) if card[0] in RANK_NAMES else rank_label(card)
    return _("%(rank)s of %(suit)s", rank=rank, suit=translated(SUIT_NAMES[card[1]]))


def added(cards: Cards, with_suits: bool = False) -> str:
    return " + ".join(rank_label(card) + suit_sign(card) * with_suits for card in cards)


def listed(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    if not others:
        return last
    joined = reduce(lambda so_far, item: _("%(list)s, %(item)s", list=so_far, item=item), others)
    return _("%(list)s and %(item)s", list=joined, item=last)


def pile_numbers(piles: Iterable[int]) -> str:
    return listed(pile + 1 for pile in piles)


def queue_name(queue: str) -> str:
    """Name the queue of an operation."""
    return _("hand") if queue == HAND else _("pile %(pile)d", pile=int(queue))
