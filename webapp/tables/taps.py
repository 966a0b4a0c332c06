"""The cards that a player tapped, as a page sends them."""

import re
from collections.abc import Iterable

from simulation.messages import InputError
from simulation.rules import Place
from simulation.timeline import Moment

#: Up to three cards, each as its pile and its place in the pile, both from 1: "4.1 4.2 4.9".
CARDS = re.compile(r"([0-9]{1,2}\.[0-9]{1,2} ?){1,3}")
NO_MATCH = "none"


def read_taps(cards: str, moment: Moment) -> list[Place]:
    if not CARDS.fullmatch(cards):
        raise InputError("Those cards are not on the table.")
    return list(read_places("-".join(cards.split()), moment))


def read_places(word: str, moment: Moment) -> tuple[Place, ...]:
    """Read any number of cards as a link has them, such as "4.1-4.2"."""
    on_table = {
        f"{pile + 1}.{depth + 1}": (pile, depth)
        for pile, held in enumerate(moment.position.piles)
        for depth in range(len(held))
    }
    names = [] if word == NO_MATCH else word.split("-")
    if not set(names) <= set(on_table):
        raise InputError("Those cards are not on the table.")
    return tuple(sorted({on_table[name] for name in names}))


def write_places(places: Iterable[Place]) -> str:
    return "-".join(write_taps(places).split()) or NO_MATCH


def write_taps(places: Iterable[Place]) -> str:
    return " ".join(f"{pile + 1}.{depth + 1}" for pile, depth in places)
