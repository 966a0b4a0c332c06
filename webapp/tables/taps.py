"""The word for some tapped cards. A link, a page's request and the database all hold the same."""

from collections.abc import Iterable

from simulation.messages import InputError
from simulation.rules import Place
from simulation.timeline import Moment

NO_MATCH = "none"
MOST_IN_A_MATCH = 3


def write_places(places: Iterable[Place]) -> str:
    """Name each card by its pile and its place in the pile, both from 1: "4.1-4.2-4.9"."""
    return "-".join(f"{pile + 1}.{depth + 1}" for pile, depth in places) or NO_MATCH


def read_places(word: str, moment: Moment, most: int | None = None) -> tuple[Place, ...]:
    on_table = {
        f"{pile + 1}.{depth + 1}": (pile, depth)
        for pile, held in enumerate(moment.position.piles)
        for depth in range(len(held))
    }
    names = [] if word == NO_MATCH else word.split("-")
    if not set(names) <= set(on_table) or (most and len(names) > most):
        raise InputError("Those cards are not on the table.")
    return tuple(sorted({on_table[name] for name in names}))
