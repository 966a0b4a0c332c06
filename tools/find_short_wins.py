"""Lists the deals of 10-20-30 that Play offers, each with its par. It takes about half an hour.

python -m tools.find_short_wins prints them. The first 732 are simulation/playing/daily.txt, which
links depend on, and the rest are further.txt.
"""

from itertools import count, islice

import numpy as np

from simulation.games import TEN_TWENTY_THIRTY
from simulation.kernel import ten_twenty_thirty as kernel
from simulation.kernel.common import UNFINISHED, WIN, Bytes, compiled
from simulation.kernel.shuffle import shuffled
from simulation.kernel.ten_twenty_thirty import ACTIVE, FIRST, FOLLOWING, HAND, RING, SIZE, signed
from simulation.playing.short_wins import LONGEST_PAR, par_if_worth_a_day

#: Past the deals that earlier releases offered.
FIRST_DEAL, BATCH, WANTED = 1_000_001, 100_000, 1_040
MOST_BRANCHES = 200


@compiled
def branch_off(game: Bytes, branches: Bytes, waiting: int) -> int:
    """Add the positions that follow the next card's other triples. Gives how many now wait."""
    pile = game[FOLLOWING + (game[ACTIVE] & 7)] & 7
    first, size = signed(game[FIRST + pile]), signed(game[SIZE + pile])
    front, held = signed(game[FIRST + HAND]), signed(game[SIZE + HAND])
    last = kernel.card(game, HAND, front)
    fits = kernel.patterns_in(game, pile, first, size + 1, last) * (size > 2)
    for pattern in (kernel.FIRST_ONE, kernel.LAST_THREE):
        if fits & pattern and fits & (pattern - 1) and waiting < MOST_BRANCHES:
            other = branches[waiting]
            other[:] = game
            other[pile * 64 + (first + size & RING)], other[SIZE + pile] = last, size + 1
            chain = kernel.pick_up(other, pile, pattern, front + held)
            other[FIRST + HAND], other[SIZE + HAND] = front + 1 & RING, held - 1 + 3 * chain
            other[ACTIVE] = pile
            waiting += other[SIZE + pile] > 0
    return waiting


@compiled
def promising(decks: Bytes) -> list[int]:
    """The rows with a short win. It makes no choice inside a chain, so it misses a few."""
    rows, game = [], np.zeros(kernel.GAME_SIZE, np.uint8)
    branches = np.zeros((MOST_BRANCHES, kernel.GAME_SIZE), np.uint8)
    dealt_in = np.zeros(MOST_BRANCHES, np.int64)
    for row in range(len(decks)):
        kernel.lay_out(branches[0], decks, row)
        waiting, dealt_in[0], outcome = 1, 7, UNFINISHED
        while waiting and outcome != WIN:
            waiting -= 1
            game[:], dealt, outcome = branches[waiting], dealt_in[waiting], UNFINISHED
            while outcome == UNFINISHED and dealt < LONGEST_PAR:
                before, waiting, dealt = waiting, branch_off(game, branches, waiting), dealt + 1
                dealt_in[before:waiting] = dealt
                outcome = kernel.advance(game, 1)[0]
        if outcome == WIN:
            rows.append(row)
    return rows


if __name__ == "__main__":
    firsts = count(FIRST_DEAL, BATCH)
    numbers = (first + row for first in firsts for row in promising(shuffled(first, BATCH)))
    found = ((n, par) for n in numbers if (par := par_if_worth_a_day(TEN_TWENTY_THIRTY, n)))
    for number, par in islice(found, WANTED):
        print(number, par, flush=True)
