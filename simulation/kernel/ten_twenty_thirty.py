"""10-20-30, compiled.

A game is one small array. Cards leave a pile only at its ends, so each pile, and the hand, is a
ring of 64 values with the place of its first card and a size.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, cast

import numpy as np

from simulation import limits
from simulation.formats import Format246, Result
from simulation.kernel.common import (
    CHAIN,
    DEALT,
    DRAW,
    LOSS,
    OUTCOME,
    OUTCOMES,
    PILES,
    UNFINISHED,
    WIN,
    Bytes,
    Numbers,
    compiled,
)

HAND = 7
RING = 63
#: After the eight rings come, for each: its first place, its size and the next live pile.
FIRST, SIZE, FOLLOWING = 512, 520, 528
ACTIVE, GAME_SIZE = 536, 544
#: Bits 10, 20 and 30.
TOTALS = 1 << 10 | 1 << 20 | 1 << 30
FIRST_TWO, FIRST_ONE, LAST_THREE = 1, 2, 4
#: Nearly every game that ends has ended by now, and only the rest are searched for a repeat.
USUAL_LENGTH = 600

#: numba would make a float of a sum of signed and unsigned numbers.
signed = cast(Callable[[Any], int], np.int64)


@compiled
def lay_out(game: Bytes, decks: Bytes, row: int) -> None:
    for pile in range(7):
        game[pile * 64] = min(decks[row, pile], 10)
        game[FIRST + pile], game[SIZE + pile], game[FOLLOWING + pile] = 0, 1, (pile + 1) % 7
    for place in range(45):
        game[HAND * 64 + place] = min(decks[row, 7 + place], 10)
    game[FIRST + HAND], game[SIZE + HAND], game[ACTIVE] = 0, 45, 6


@compiled
def card(game: Bytes, pile: int, place: int) -> int:
    return signed(game[pile * 64 + (place & RING)])


@compiled
def patterns_in(game: Bytes, pile: int, first: int, size: int, last: int) -> int:
    """A bit for each pattern that fits. The caller needs one branch, which is hard to predict."""
    one, two = card(game, pile, first), card(game, pile, first + 1)
    second_last, third_last = card(game, pile, first + size - 2), card(game, pile, first + size - 3)
    fits = (TOTALS >> last) * (size >= 3)
    return (
        (fits >> (one + two & 63) & 1) * FIRST_TWO
        | (fits >> (one + second_last & 63) & 1) * FIRST_ONE
        | (fits >> (third_last + second_last & 63) & 1) * LAST_THREE
    )


@compiled
def pick_up(game: Bytes, pile: int, patterns: int, back: int) -> int:
    """Put triples at the back of the hand while any fits. Gives how many there were."""
    first, size, chain = signed(game[FIRST + pile]), signed(game[SIZE + pile]), 0
    while patterns:
        from_front = (patterns & FIRST_TWO) + (patterns & (FIRST_TWO | FIRST_ONE) != 0)
        triple = (
            card(game, pile, first + (size - 3) * (from_front < 1)),
            card(game, pile, first + 1 + (size - 3) * (from_front < 2)),
            card(game, pile, first + size - 1),
        )
        first, size = first + from_front, size - 3
        patterns = patterns_in(game, pile, first, size, card(game, pile, first + size - 1))
        for place in range(3):
            game[HAND * 64 + (back + 3 * chain + place & RING)] = triple[place]
        chain += 1
    game[FIRST + pile], game[SIZE + pile] = first & RING, size
    return chain


@compiled
def advance(game: Bytes, cards: int) -> tuple[int, int, int]:
    """Deal up to so many cards. Gives the outcome, the cards dealt and the longest chain."""
    start = front = signed(game[FIRST + HAND])
    back, pile = front + signed(game[SIZE + HAND]), game[ACTIVE] & 7
    outcome, longest, stop = UNFINISHED, 0, min(back, start + cards)
    following = game[FOLLOWING + pile] & 7
    while front < stop:
        # Read ahead, since a read after the writes below has to wait for them.
        previous, pile, following = pile, following, game[FOLLOWING + following] & 7
        first, size = signed(game[FIRST + pile]), signed(game[SIZE + pile])
        last = card(game, HAND, front)
        patterns = patterns_in(game, pile, first, size + 1, last)
        game[pile * 64 + (first + size & RING)], game[SIZE + pile] = last, size + 1
        front += 1
        if patterns:
            chain = pick_up(game, pile, patterns, back)
            back, longest = back + 3 * chain, max(longest, chain)
            stop = min(back, start + cards)
            if not game[SIZE + pile]:
                if pile == previous:
                    outcome = WIN
                    break
                game[FOLLOWING + previous], pile = following, previous
    game[FIRST + HAND], game[SIZE + HAND], game[ACTIVE] = front & RING, back - front, pile
    if front == back:
        outcome = LOSS
    return outcome, front - start, longest


@compiled
def same(one: Bytes, other: Bytes) -> bool:
    for pile in range(8):
        if one[SIZE + pile] != other[SIZE + pile]:
            return False
    for pile in range(8):
        for depth in range(one[SIZE + pile]):
            here, there = one[FIRST + pile] + depth, other[FIRST + pile] + depth
            if one[pile * 64 + (here & RING)] != other[pile * 64 + (there & RING)]:
                return False
    return True


@compiled
def play_on(game: Bytes, decks: Bytes, row: int, limit: int) -> tuple[int, int, int]:
    """Finish a long game by Brent's cycle finding, which keeps one position and not all."""
    kept, dealt, longest = game.copy(), 7 + USUAL_LENGTH, 0
    period, power = 0, 128
    while period == 0 or not same(game, kept):
        if period == power:
            kept[:], period, power = game, 0, 2 * power
        outcome, _, chain = advance(game, 1)
        dealt, period, longest = dealt + 1, period + 1, max(longest, chain)
        # A repeat within the limit has been found by three times the limit.
        if outcome != UNFINISHED or dealt > 3 * limit + 2 * USUAL_LENGTH:
            return outcome, dealt, longest
    # The judge counts to the first repeat. Two games one period apart meet exactly there.
    lay_out(game, decks, row)
    lay_out(kept, decks, row)
    dealt = 7 + advance(game, period)[1]
    while not same(game, kept):
        advance(kept, 1)
        dealt += advance(game, 1)[1]
    return DRAW, dealt, longest


@compiled
def play(decks: Bytes, limit: int) -> Numbers:
    """A row of facts for each deck. One that is not finished has dealt more than the limit."""
    facts = np.empty((len(decks), 4), np.int32)
    game = np.zeros(GAME_SIZE, np.uint8)
    for row in range(len(decks)):
        lay_out(game, decks, row)
        outcome, dealt, longest = advance(game, USUAL_LENGTH)
        dealt += 7
        if outcome == UNFINISHED:
            outcome, dealt, later = play_on(game, decks, row, limit)
            longest = max(longest, later)
        facts[row, OUTCOME], facts[row, DEALT] = outcome, dealt
        facts[row, CHAIN], facts[row, PILES] = longest, 7
    return facts


def played(decks: Bytes, with_sizes: bool) -> tuple[Numbers, Bytes]:
    return play(decks, limits.CARDS_PER_DECK), np.empty((len(decks), 0), np.uint8)


def judge_lines(facts: Numbers, sizes: Bytes, first_number: int) -> bytes:
    return b"".join(map(line_246, *facts[:, : DEALT + 1].T.tolist()))


@cache
def line_246(outcome: int, dealt: int) -> bytes:
    return f"{Format246().line(0, Result(OUTCOMES[outcome], dealt, ()))}\n".encode()
