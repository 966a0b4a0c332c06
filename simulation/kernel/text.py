"""Reading plain cards and writing judge lines, compiled.

The scanner takes only words that can mean one thing. At any other it stops, and the one deck reader
takes over, so the two can never disagree.
"""

import numpy as np

from simulation.cards import PACK, RANK_NUMBER
from simulation.formats import JudgeFormat
from simulation.kernel.common import DEALT, OUTCOME, OVERFLOW, PILES, Bytes, Numbers, compiled

LF, CR, SPACE, ZERO, COLON = b"\n\r 0:"
OVERFLOWED = np.frombuffer(b" Overflowed on card no", np.uint8)
IS_GAP = np.zeros(256, np.bool_)
IS_GAP[list(b" \t\r\n,;[]")] = True


def spellings(form: JudgeFormat) -> Bytes:
    """The rank that each word of one or two bytes names, or 0."""
    ranks = np.zeros((256, 256), np.uint8)
    for card in reversed(PACK):
        for word in (card, card.lower(), form.word(card)):
            first, *second = word.encode()
            ranks[first, second or np.flatnonzero(IS_GAP)] = RANK_NUMBER[card]
    return ranks


@compiled
def scan(text: Bytes, ranks: Bytes) -> tuple[Bytes, int]:
    """The cards in some text that ends in a gap, and the place after the last of them."""
    cards = np.empty(len(text) // 2, np.uint8)
    one = np.uint64(1)
    count = at = end = np.uint64(0)
    while at + one < np.uint64(len(text)):
        if IS_GAP[text[at]]:
            at += one
            continue
        rank, after = (
            ranks[text[at], text[at + one]],
            at + one + np.uint64(not IS_GAP[text[at + one]]),
        )
        if not rank or not IS_GAP[text[after]]:
            break
        cards[count] = rank
        count, end, at = count + one, after, after + one
    return cards[:count], int(end)


@compiled
def count_lines(text: Bytes) -> int:
    """As `words.LINE_END` counts them, in text that ends with a card and a gap."""
    ends = 0
    for at in range(len(text) - 2):
        leads_to_lf = (text[at + 1] == LF) | ((text[at + 1] == CR) & (text[at + 2] == LF))
        ends += (text[at] == LF) | ((text[at] == CR) & ~leads_to_lf)
    return ends


@compiled
def write_number(out: Bytes, at: int, number: int) -> int:
    """As "%3d". Gives the place after it."""
    width, above = 3, 1000
    while number >= above:
        width, above = width + 1, above * 10
    for place in range(at + width - 1, at - 1, -1):
        out[place] = ZERO + number % 10 if number else SPACE
        number //= 10
    return at + width


@compiled
def lines_178(facts: Numbers, sizes: Bytes, first_number: int) -> Bytes:
    out, at = np.empty(len(facts) * 70, np.uint8), 0
    for row in range(len(facts)):
        at = write_number(out, at, first_number + row)
        out[at] = COLON
        at += 1
        if facts[row, OUTCOME] == OVERFLOW:
            for letter in OVERFLOWED:
                out[at] = letter
                at += 1
            at = write_number(out, at, facts[row, DEALT] + 1)
        else:
            for pile in range(facts[row, PILES]):
                tens, units = divmod(sizes[row, pile], 10)
                out[at], out[at + 1], out[at + 2] = (
                    SPACE,
                    ZERO + tens if tens else SPACE,
                    ZERO + units,
                )
                at += 3
        out[at] = LF
        at += 1
    return out[:at]
