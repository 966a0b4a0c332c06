"""10-20-30, compiled.

A game is one small array. Cards leave a pile only at its ends, so each pile, and the hand, is a
ring of 64 values with the place of its first card and a size.
"""

import numpy as np

from simulation.kernel.common import (
    CHAIN,
    DEALT,
    DRAW,
    LOSS,
    OUTCOME,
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
#: Nearly every game that ends has ended by now, and only the rest are searched for a repeat.
USUAL_LENGTH = 600


@compiled
def lay_out(game: Bytes, decks: Bytes, row: int) -> None:
    for pile in range(7):
        game[pile * 64] = min(decks[row, pile], 10)
        game[FIRST + pile], game[SIZE + pile], game[FOLLOWING + pile] = 0, 1, (pile + 1) % 7
    for place in range(45):
        game[HAND * 64 + place] = min(decks[row, 7 + place], 10)
    game[FIRST + HAND], game[SIZE + HAND], game[ACTIVE] = 0, 45, 6


@compiled
def advance(game: Bytes, cards: int) -> tuple[int, int, int]:
    """Deal up to so many cards. Gives the outcome, the cards dealt and the longest chain."""
    front = np.int64(game[FIRST + HAND])
    back = front + game[SIZE + HAND]
    previous = game[ACTIVE] & 7
    outcome, dealt, longest = UNFINISHED, 0, 0
    while dealt < cards and outcome == UNFINISHED:
        pile = game[FOLLOWING + previous] & 7
        ring, first, size = pile * 64, np.int64(game[FIRST + pile]), game[SIZE + pile] + 1
        last = game[HAND * 64 + (front & RING)]
        game[ring + ((first + size - 1) & RING)] = last
        front += 1
        dealt += 1
        chain = 0
        while True:
            one, two = game[ring + (first & RING)], game[ring + ((first + 1) & RING)]
            third_last = game[ring + ((first + size - 3) & RING)]
            second_last = game[ring + ((first + size - 2) & RING)]
            # One test for all three patterns, since the processor cannot predict it.
            fits = (TOTALS >> last) * (size >= 3)
            first_two = fits >> ((one + two) & 31) & 1
            first_one = fits >> ((one + second_last) & 31) & 1 | first_two
            if not (first_one | fits >> ((third_last + second_last) & 31) & 1):
                break
            game[HAND * 64 + (back & RING)] = one if first_one else third_last
            game[HAND * 64 + ((back + 1) & RING)] = two if first_two else second_last
            game[HAND * 64 + ((back + 2) & RING)] = last
            back += 3
            first += first_one + first_two
            size -= 3
            chain += 1
            last = game[ring + ((first + size - 1) & RING)]
        longest = max(longest, chain)
        game[FIRST + pile], game[SIZE + pile] = first & RING, size
        if size:
            previous = pile
            outcome = LOSS if front == back else UNFINISHED
        elif pile == previous:
            outcome = WIN
        else:
            game[FOLLOWING + previous] = game[FOLLOWING + pile]
    game[FIRST + HAND], game[SIZE + HAND], game[ACTIVE] = front & RING, back - front, previous
    return outcome, dealt, longest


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
