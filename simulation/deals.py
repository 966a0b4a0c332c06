"""Numbered deals. Links carry these numbers, so the shuffle can never change."""

import secrets
from collections.abc import Iterator
from numbers import Integral

from simulation.cards import DECK_SIZE, PACK, Cards
from simulation.messages import InputError, quoted, thousands

LAST_DEAL = 999_999_999_999_999

INCREMENT = 0x9E3779B97F4A7C15
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB
WORD = 2**64 - 1


def splitmix64(seed: int) -> Iterator[int]:
    while True:
        seed = (seed + INCREMENT) & WORD
        mixed = ((seed ^ (seed >> 30)) * FIRST_MULTIPLIER) & WORD
        mixed = ((mixed ^ (mixed >> 27)) * SECOND_MULTIPLIER) & WORD
        yield mixed ^ (mixed >> 31)


def no_such_deal(text: str) -> InputError:
    return InputError(
        "%(text)s is not a deal number. Deals run from 1 to %(last)s.",
        text=quoted(text),
        last=thousands(LAST_DEAL),
    )


def numbered_deal(number: int) -> Cards:
    """Shuffle the deck that has this number. It is the same in both games."""
    if not (isinstance(number, Integral) and 1 <= number <= LAST_DEAL):
        raise no_such_deal(repr(number))
    deck = list(PACK)
    outputs = splitmix64(int(number))
    for place in range(DECK_SIZE - 1, 0, -1):
        other = ((next(outputs) >> 32) * (place + 1)) >> 32
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(deck)


def random_deal_number() -> int:
    """At most six digits, so that it can be read aloud to a room."""
    return secrets.randbelow(999_999) + 1


def deal_range(first: int, count: int) -> range:
    if first < 1:
        raise no_such_deal(str(first))
    if not isinstance(count, Integral) or count < 1:
        raise InputError("%(text)s is not a number of deals.", text=quoted(repr(count)))
    if first + count - 1 > LAST_DEAL:
        raise InputError("The last deal is %(last)s.", last=thousands(LAST_DEAL))
    return range(first, first + count)


def pieces(deals: range, size: int) -> Iterator[range]:
    return (deals[start : start + size] for start in range(0, len(deals), size))
