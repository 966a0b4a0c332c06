"""From text, as people save and type it, to words and the cards that they name."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, cycle
from typing import BinaryIO, cast

import webencodings

from simulation.cards import PACK, RANKS, SUITS, Cards
from simulation.letters import in_plain_forms

BLOCK_SIZE = 1 << 16
#: On Windows, a program that prints CRLF itself writes CRCRLF.
LINE_END = re.compile(r"\r{0,2}\n|\r")
WORD = re.compile(r"""[^\s,;|、()\[\]{}"'“”‘’`\x1a\u200b\ufeff]+""")  # noqa: RUF001
SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
SUITED_CARD = re.compile(f"[{RANKS}][{SUITS}]")

#: Each way to write a rank alone, and the rank that it means.
BARE_RANKS = {rank: rank for rank in RANKS} | {
    spelling: RANKS[value - 1]
    for value in range(1, 11)
    for spelling in (f"{value}", f"{value:02}", f"{value}.0")
}

#: The cards that a bare rank may stand for, in the order used. By value a pack has sixteen tens.
OWN_RANK = {rank: [rank + suit for suit in SUITS] for rank in RANKS}
SAME_VALUE = OWN_RANK | {"T": [rank + suit for rank in "TJQK" for suit in SUITS]}


def blocks_of(file: BinaryIO, size: int = BLOCK_SIZE) -> Iterator[bytes]:
    return iter(partial(file.read, size), b"")


def decoded(blocks: Iterable[bytes]) -> Iterable[str]:
    return cast(Iterable[str], webencodings.iter_decode(blocks, "utf-8")[0])


def text_in(data: bytes) -> str:
    return "".join(decoded([data]))


def output_in(data: bytes) -> str:
    """As `text_in`, but a byte that is no text is written as `\\xff`, for its author to see."""
    return webencodings.decode(data, "utf-8", "backslashreplace")[0]


def numbered_lines(text: Iterable[str], number: int = 1) -> Iterator[tuple[int, str]]:
    """Lines with their numbers. A very long line comes in pieces, so that memory stays small."""
    pending = ""
    for block in text:
        pending += block
        # Final CRs may be part of a longer line end.
        whole = pending.removesuffix("\r").removesuffix("\r")
        *lines, rest = LINE_END.split(whole)
        pending = rest + pending[len(whole) :]
        yield from enumerate(lines, number)
        number += len(lines)
        if len(rest) > BLOCK_SIZE:
            cut = max(map(rest.rfind, " \t,;")) + 1 or len(rest)
            yield number, pending[:cut]
            pending = pending[cut:]
    if pending:
        yield number, pending.rstrip("\r")


def words_in(line: str) -> list[str]:
    return WORD.findall(in_plain_forms(line))


def cards_in(word: str, needs_suits: bool) -> list[str]:
    """The card that a word names, or several run together, or none. A bare rank stays bare."""
    spelling = word.upper()
    if spelling in BARE_RANKS:
        return [] if needs_suits else [BARE_RANKS[spelling]]
    spelling = spelling.translate(SUIT_SYMBOLS).replace("10", "T")
    cards = SUITED_CARD.findall(spelling)
    return cards if 2 * len(cards) == len(spelling) else []


def with_suits(cards: list[str], may_be: dict[str, list[str]] = SAME_VALUE) -> Cards:
    """Give each bare rank a card that is not yet in use, so a real pack's values make a pack."""
    used, suited = set(cards).intersection(PACK), list(cards)
    # Tens come last, since they can make do with a court card and a jack cannot.
    for rank in sorted(may_be.keys() & cards, key="T".__eq__):
        stand_ins = may_be[rank]
        supply = chain([card for card in stand_ins if card not in used], cycle(stand_ins))
        for at in (at for at, card in enumerate(cards) if card == rank):
            suited[at] = next(supply)
            used.add(suited[at])
    return tuple(suited)


def lines_with_words(text: Iterable[str]) -> int:
    return sum(not line.isspace() for _, line in numbered_lines(text) if line)
