"""Numbered deals."""

import numpy as np

from simulation import deals
from simulation.kernel.common import Bytes, compiled

# Every operand is uint64: mixed with a signed number, numba would turn the sum into a float.
u64 = np.uint64
INCREMENT = u64(deals.INCREMENT)
FIRST_MULTIPLIER = u64(deals.FIRST_MULTIPLIER)
SECOND_MULTIPLIER = u64(deals.SECOND_MULTIPLIER)
PACK = np.tile(np.arange(1, 14, dtype=np.uint8), 4)


@compiled
def shuffled(first: int, count: int) -> Bytes:
    decks = np.empty((count, 52), np.uint8)
    for row in range(count):
        for place in range(52):
            decks[row, place] = PACK[place]
        seed = u64(first + row)
        for place in range(51, 0, -1):
            seed += INCREMENT
            mixed = (seed ^ (seed >> u64(30))) * FIRST_MULTIPLIER
            mixed = (mixed ^ (mixed >> u64(27))) * SECOND_MULTIPLIER
            mixed ^= mixed >> u64(31)
            here, other = u64(place), ((mixed >> u64(32)) * u64(place + 1)) >> u64(32)
            decks[row, here], decks[row, other] = decks[row, other], decks[row, here]
    return decks
