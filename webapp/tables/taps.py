"""The cards that a player tapped, as a page sends them."""

import re

from simulation.messages import InputError
from simulation.rules import Place
from simulation.timeline import Moment

#: Up to three cards, each as its pile and its place in the pile, both from 1: "4.1 4.2 4.9".
CARDS = re.compile(r"([0-9]{1,2}\.[0-9]{1,2} ?){1,3}")


def places_named(cards: str, moment: Moment) -> list[Place]:
    on_table = {
        f"{pile + 1}.{depth + 1}": (pile, depth)
        for pile, held in enumerate(moment.position.piles)
        for depth in range(len(held))
    }
    names = cards.split()
    if not CARDS.fullmatch(cards) or not set(names) <= set(on_table):
        raise InputError("Those cards are not on the table.")
    return sorted({on_table[name] for name in names})


def named_places(places: list[Place]) -> str:
    return " ".join(f"{pile + 1}.{depth + 1}" for pile, depth in places)
