"""Playing many decks on all cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from simulation import limits
from simulation.cards import RANK_NUMBER, Cards
from simulation.deals import pieces
from simulation.facts import MEASURES, Wanted
from simulation.formats import Result
from simulation.games import TEN_TWENTY_THIRTY, Game
from simulation.kernel import shuffling_patience, ten_twenty_thirty
from simulation.kernel.common import DEALT, OUTCOME, OUTCOMES, Bytes, Numbers, compiled
from simulation.kernel.shuffle import shuffled
from simulation.tally import Cell, Tally

T = TypeVar("T")

THREADS = os.cpu_count() or 1
DEALS_PER_BLOCK = 40_000


def played(game: Game, decks: Bytes, with_sizes: bool = False) -> tuple[Numbers, Bytes]:
    """The facts of each deck, and its pile sizes where the judge's line has them."""
    if game.slug == TEN_TWENTY_THIRTY.slug:
        return ten_twenty_thirty.play(decks, limits.CARDS_PER_DECK), np.empty(
            (len(decks), 0), np.uint8
        )
    return shuffling_patience.play(decks, with_sizes)


def ranks_of(decks: Sequence[Cards]) -> Bytes:
    ranks = bytearray(RANK_NUMBER[card] for deck in decks for card in deck)
    return np.frombuffer(ranks, np.uint8).reshape(-1, 52)


def results_of(game: Game, decks: Sequence[Cards]) -> Iterator[Result | None]:
    """The result of each deck, or None where it runs past the limit."""
    facts, sizes = played(game, ranks_of(decks), with_sizes=True)
    for row, piles in zip(facts.tolist(), sizes[:, :16].tolist(), strict=True):
        ended = row[DEALT] <= limits.CARDS_PER_DECK
        yield (
            Result(OUTCOMES[row[OUTCOME]], row[DEALT], tuple(filter(None, piles)))
            if ended
            else None
        )


def facts_of_deals(game: Game, deals: range) -> Numbers:
    return played(game, shuffled(deals.start, len(deals)))[0]


def in_blocks(work: Callable[[range], T], deals: range, threads: int) -> list[T]:
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, pieces(deals, DEALS_PER_BLOCK)))


@compiled
def counted(facts: Numbers, widest: int) -> tuple[Numbers, Numbers]:
    """By measure, outcome and value: how many rows there are, and the first of them."""
    counts = np.zeros((3, 5, widest + 1), np.int32)
    firsts = np.zeros((3, 5, widest + 1), np.int32)
    for row in range(len(facts) - 1, -1, -1):
        for measure in range(3):
            counts[measure, facts[row, OUTCOME], facts[row, measure + 1]] += 1
            firsts[measure, facts[row, OUTCOME], facts[row, measure + 1]] = row
    return counts, firsts


def tally_of(game: Game, deals: range, threads: int = THREADS) -> Tally:
    def of_block(block: range) -> Tally:
        facts = facts_of_deals(game, block)
        counts, firsts = counted(facts, int(facts.max()))
        used = np.nonzero(counts)
        columns = (column.tolist() for column in (*used, counts[used], firsts[used]))
        return Tally(
            {
                (MEASURES[measure], OUTCOMES[outcome], value): Cell(count, block[first])
                for measure, outcome, value, count, first in zip(*columns, strict=True)
            }
        )

    return sum(in_blocks(of_block, deals, threads), Tally())


def fitting(game: Game, wanted: Wanted, deals: range) -> Iterator[int]:
    def in_block(block: range) -> Numbers:
        facts = facts_of_deals(game, block)
        fits = np.full(len(block), True)
        if wanted.outcome:
            fits &= facts[:, OUTCOME] == OUTCOMES.index(wanted.outcome)
        for measure, least, highest in wanted.bounds():
            values = facts[:, MEASURES.index(measure) + 1]
            fits &= (least <= values) & (values <= highest)
        return np.flatnonzero(fits) + block.start

    for piece in pieces(deals, THREADS * DEALS_PER_BLOCK):
        for numbers in in_blocks(in_block, piece, THREADS):
            yield from map(int, numbers)
