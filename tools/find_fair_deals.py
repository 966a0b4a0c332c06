"""Lists further fair deals of 10-20-30, each with its par. It takes about a quarter of an hour.

python -m tools.find_fair_deals prints more lines for simulation/playing/fair.txt. Links depend on
that list, so it may only grow at its end.
"""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from simulation import numbered_deal, solve
from simulation.cards import DECK_SIZE
from simulation.kernel import ten_twenty_thirty as kernel
from simulation.kernel.common import Bytes, compiled
from simulation.kernel.shuffle import shuffled
from simulation.kernel.ten_twenty_thirty import FIRST, HAND, RING, SIZE, card, patterns_in, signed
from simulation.playing.foresight import CARDS_SEEN, MOST_CARDS
from simulation.playing.short_wins import pars
from simulation.ten_twenty_thirty import FreeChoice
from tools.fairness import is_fair

BATCH, WANTED = 100_000, 700


@compiled
def wait_after(game: Bytes, pile: int, first: int, size: int, front: int, back: int) -> int:
    """Count the cards that come before a pile with these ends matches again."""
    trial, piles = game.copy(), 0
    for other in range(HAND):
        piles += game[SIZE + other] > 0
    for wait in range(CARDS_SEEN + 1):
        if patterns_in(trial, pile, first, size, card(trial, pile, first + size - 1)):
            return wait
        front += piles
        if front > back:
            break
        trial[pile * 64 + (first + size & RING)] = card(game, HAND, front - 1)
        size += 1
    return CARDS_SEEN + 1


@compiled
def take_the_best(game: Bytes, pile: int, front: int, back: int) -> bool:
    """Pick up the first of a pile's best triples, if it has any."""
    first, size = signed(game[FIRST + pile]), signed(game[SIZE + pile])
    fits = patterns_in(game, pile, first, size, card(game, pile, first + size - 1))
    best, soonest = -1, CARDS_SEEN + 2
    for from_front in (2, 1, 0):
        if fits & 4 >> from_front:
            is_a_choice = size > 3 and fits & (fits - 1) != 0
            wait = (
                wait_after(game, pile, first + from_front, size - 3, front, back)
                if is_a_choice
                else 0
            )
            if wait < soonest:
                best, soonest = from_front, wait
    if best < 0:
        return False
    for place in range(3):
        depth = place if place < best else size - 3 + place
        game[HAND * 64 + (back + place & RING)] = card(game, pile, first + depth)
    game[FIRST + pile], game[SIZE + pile] = first + best & RING, size - 3
    return True


@compiled
def is_won_by_thought(game: Bytes) -> bool:
    front, back, pile = 0, DECK_SIZE - 7, 6
    while 0 < back - front < DECK_SIZE and front + 7 < MOST_CARDS:
        pile = (pile + 1) % 7
        first, size = signed(game[FIRST + pile]), signed(game[SIZE + pile])
        if size:
            game[pile * 64 + (first + size & RING)] = card(game, HAND, front)
            game[SIZE + pile], front = size + 1, front + 1
            while take_the_best(game, pile, front, back):
                back += 3
    return back - front == DECK_SIZE


@compiled
def promising(decks: Bytes) -> Bytes:
    """Mark the rows that one way of breaking ties wins in time. Every fair deal is among them."""
    marks, game = np.zeros(len(decks), np.uint8), np.zeros(kernel.GAME_SIZE, np.uint8)
    for row in range(len(decks)):
        kernel.lay_out(game, decks, row)
        marks[row] = is_won_by_thought(game)
    return marks


def fair_deals() -> Iterator[int]:
    for first in count(1, BATCH):
        numbers = (first + int(row) for row in np.flatnonzero(promising(shuffled(first, BATCH))))
        yield from (number for number in numbers if is_fair(numbered_deal(number)))


if __name__ == "__main__":
    for number in islice((n for n in fair_deals() if n not in pars()), WANTED):
        print(number, solve(FreeChoice(), numbered_deal(number)).dealt, flush=True)
