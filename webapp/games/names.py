"""Words that every game shares."""

from collections.abc import Iterable

from babel.lists import format_list
from flask_babel import get_locale, lazy_gettext, lazy_pgettext
from flask_babel import gettext as _

from simulation.cards import Card, Cards, rank_label
from simulation.rules import Outcome

RANK_NAMES = {
    "A": lazy_gettext("ace"),
    "J": lazy_gettext("jack"),
    "Q": lazy_gettext("queen"),
    "K": lazy_gettext("king"),
}
SUIT_NAMES = {
    "C": lazy_gettext("clubs"),
    "D": lazy_gettext("diamonds"),
    "H": lazy_gettext("hearts"),
    "S": lazy_gettext("spades"),
}
OUTCOME_NAMES = {
    Outcome.WIN: lazy_pgettext("outcome", "Win"),
    Outcome.LOSS: lazy_pgettext("outcome", "Loss"),
    Outcome.DRAW: lazy_pgettext("outcome", "Draw"),
    Outcome.OVERFLOW: lazy_pgettext("outcome", "Overflow"),
}


def card_name(card: Card) -> str:
    """As it is spoken: "queen of hearts"."""
    rank = RANK_NAMES.get(card[0]) or rank_label(card)
    return _("%(rank)s of %(suit)s", rank=rank, suit=SUIT_NAMES[card[1]])


def added(cards: Cards) -> str:
    return " + ".join(map(rank_label, cards))


def listed(items: Iterable[object]) -> str:
    """ "1, 2 and 3", in the visitor's language."""
    locale = get_locale()
    # The product's English is British, which has no comma before "and".
    return format_list(list(map(str, items)), locale="en_GB" if str(locale) == "en" else locale)


def pile_numbers(piles: Iterable[int]) -> str:
    return listed(pile + 1 for pile in piles)
