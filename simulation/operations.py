"""A step as a program would make it, with the hand and each pile as a double-ended queue."""

from collections.abc import Iterator
from typing import NamedTuple

from simulation.cards import Card
from simulation.rules import Step

HAND = "hand"


class Operation(NamedTuple):
    name: str  #: append, pop or popleft
    queue: str  #: HAND, or a pile's number from 1
    card: Card


def operations(step: Step) -> list[Operation]:
    """List what a step does, in order: it deals from the hand, or it picks up to the hand."""
    return list(_dealing(step) if step.dealt_to else _picking_up(step))


def _dealing(step: Step) -> Iterator[Operation]:
    for pile, card in zip(step.dealt_to, step.before.hand, strict=False):
        yield Operation("popleft", HAND, card)
        yield Operation("append", str(pile + 1), card)


def _picking_up(step: Step) -> Iterator[Operation]:
    places = step.match.places if step.match else ()
    front = [place for at, place in enumerate(places[:-1]) if place[1] == at]
    for pile, depth in (*front, *reversed(places[len(front) :])):
        name = "popleft" if (pile, depth) in front else "pop"
        yield Operation(name, str(pile + 1), step.before.piles[pile][depth])
    for card in step.after.hand[len(step.before.hand) :]:
        yield Operation("append", HAND, card)
