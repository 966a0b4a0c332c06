"""Shuffling Patience, compiled.

A set of piles is 16 bits, and a game is the set of piles showing each rank. Every game places one
card at a time with no branch, so the processor's vector instructions play many games side by side.
"""

import numpy as np

from simulation.kernel.common import (
    CHAIN,
    DEALT,
    OUTCOME,
    OVERFLOW,
    PILES,
    WIN,
    Bytes,
    Numbers,
    compiled,
)
from simulation.kernel.text import lines_178

LANES = 256
#: The rows of a batch's state, each LANES long. Rows 1 to 13 are the piles showing that rank.
GROUP, TO_COVER, NEXT_PILE, PLACED, RUN, LONGEST_RUN, CARD, TARGET = 0, *range(14, 21)
ROWS = 21

u16 = np.uint16
#: The number of the pile that a one-pile set holds; 16 for the empty set.
PILE_OF = np.full(1 << 16, 16, np.uint8)
PILE_OF[1 << np.arange(16)] = np.arange(16)


@compiled
def earliest(piles: np.uint16) -> np.uint16:
    return u16(piles & u16(-np.int16(piles)))


@compiled
def all_if_empty(piles: np.uint16) -> np.uint16:
    """A mask to use in place of an `if`, which would stop the loop from being vectorised."""
    return u16(-np.int16(piles == 0))


@compiled
def earlier_group(one: np.uint16, other: np.uint16) -> np.uint16:
    """Less one, an empty set is the largest number, so any group comes before none."""
    return one if u16(earliest(one) - 1) < u16(earliest(other) - 1) else other


@compiled
def find_groups(state: Numbers) -> None:
    for lane in range(LANES):
        jack, queen, king = (
            state[11 * LANES + lane],
            state[12 * LANES + lane],
            state[13 * LANES + lane],
        )
        court = u16(earliest(jack) | earliest(queen) | earliest(king))
        group = court if (jack != 0) & (queen != 0) & (king != 0) else u16(0)
        for rank in range(1, 6):
            low, high = state[rank * LANES + lane], state[(11 - rank) * LANES + lane]
            pair = u16(earliest(low) | earliest(high))
            group = earlier_group(group, pair if (low != 0) & (high != 0) else u16(0))
        state[GROUP * LANES + lane] = group


@compiled
def choose_targets(state: Numbers) -> None:
    """After an overflow there is no group and no next pile, so nothing changes again."""
    for lane in range(LANES):
        unfinished, group = state[TO_COVER * LANES + lane], state[GROUP * LANES + lane]
        next_pile, run = state[NEXT_PILE * LANES + lane], state[RUN * LANES + lane]
        to_cover = u16(unfinished | group & all_if_empty(unfinished))
        new_pile = u16(next_pile & all_if_empty(to_cover))
        target = u16(earliest(to_cover) | new_pile)
        run = u16(run + (all_if_empty(unfinished) & 1) & ~all_if_empty(to_cover))
        longest = state[LONGEST_RUN * LANES + lane]
        state[TARGET * LANES + lane] = target
        state[TO_COVER * LANES + lane] = to_cover & ~target
        state[NEXT_PILE * LANES + lane] = next_pile + new_pile
        state[PLACED * LANES + lane] += ~all_if_empty(target) & 1
        state[RUN * LANES + lane] = run
        state[LONGEST_RUN * LANES + lane] = longest + (run > longest)


@compiled
def place_cards(state: Numbers) -> None:
    for lane in range(LANES):
        card, target = state[CARD * LANES + lane], state[TARGET * LANES + lane]
        for rank in range(1, 14):
            showing = state[rank * LANES + lane]
            state[rank * LANES + lane] = (
                u16(showing | target) if card == rank else u16(showing & ~target)
            )


@compiled
def played(decks: Bytes, with_sizes: bool) -> tuple[Numbers, Bytes]:
    """A row of facts for each deck and, if wanted, a row of pile sizes."""
    facts = np.empty((len(decks), 4), np.int32)
    sizes = np.zeros((len(decks) if with_sizes else 0, 17), np.uint8)
    state = np.empty(ROWS * LANES, u16)
    for start in range(0, len(decks), LANES):
        batch = decks[start : start + LANES]
        state[:] = 0
        state[NEXT_PILE * LANES : (NEXT_PILE + 1) * LANES] = 1
        for place in range(52):
            for lane in range(len(batch)):
                state[CARD * LANES + lane] = batch[lane, place]
            find_groups(state)
            choose_targets(state)
            place_cards(state)
            for lane in range(len(batch) if with_sizes else 0):
                sizes[np.uint64(start + lane), PILE_OF[state[TARGET * LANES + lane]]] += 1
        for lane in range(len(batch)):
            placed, row = state[PLACED * LANES + lane], start + lane
            facts[row, OUTCOME], facts[row, DEALT] = WIN if placed == 52 else OVERFLOW, placed
            facts[row, CHAIN] = state[LONGEST_RUN * LANES + lane]
            facts[row, PILES] = PILE_OF[state[NEXT_PILE * LANES + lane]] + (placed < 52)
    return facts, sizes


def judge_lines(facts: Numbers, sizes: Bytes, first_number: int) -> bytes:
    return lines_178(facts, sizes, first_number).tobytes()
