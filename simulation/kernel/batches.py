"""Playing many decks on all cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Protocol, TypeVar, cast

import numpy as np

from simulation import limits
from simulation.cards import RANK_NUMBER, Cards
from simulation.deals import pieces
from simulation.formats import Result
from simulation.game import Game
from simulation.kernel.common import DEALT, OUTCOME, OUTCOMES, Bytes, Numbers, compiled
from simulation.kernel.shuffle import shuffled

T = TypeVar("T")

THREADS = os.cpu_count() or 1
DEALS_PER_BLOCK = 40_000


class Kernel(Protocol):
    """What a game's compiled module offers."""

    def played(self, decks: Bytes, with_sizes: bool) -> tuple[Numbers, Bytes]: ...

    def judge_lines(self, facts: Numbers, sizes: Bytes, first_number: int) -> bytes: ...


def kernel_of(game: Game) -> Kernel:
    if not game.kernel:
        raise ValueError(f"{game.slug} has no compiled rules.")
    return cast(Kernel, import_module(game.kernel))


def ranks_of(decks: Sequence[Cards]) -> Bytes:
    ranks = bytearray(RANK_NUMBER[card] for deck in decks for card in deck)
    return np.frombuffer(ranks, np.uint8).reshape(-1, 52)


def results_of(game: Game, decks: Sequence[Cards]) -> Iterator[Result | None]:
    """The result of each deck, or None where it runs past the limit."""
    facts, sizes = kernel_of(game).played(ranks_of(decks), with_sizes=True)
    for row, piles in zip(facts.tolist(), sizes[:, :16].tolist(), strict=True):
        ended = row[DEALT] <= limits.CARDS_PER_DECK
        yield (
            Result(OUTCOMES[row[OUTCOME]], row[DEALT], tuple(filter(None, piles)))
            if ended
            else None
        )


def facts_of_deals(game: Game, deals: range) -> Numbers:
    return kernel_of(game).played(shuffled(deals.start, len(deals)), with_sizes=False)[0]


def in_blocks(work: Callable[[range], T], deals: range) -> list[T]:
    with ThreadPoolExecutor(THREADS) as pool:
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
