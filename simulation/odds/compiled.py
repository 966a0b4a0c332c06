"""Tallies and searches by the kernel. Importing this needs the fast extra."""

from collections.abc import Iterator

import numpy as np

from simulation.deals import pieces
from simulation.game import Game
from simulation.kernel.batches import DEALS_PER_BLOCK, THREADS, counted, facts_of_deals, in_blocks
from simulation.kernel.common import OUTCOME, OUTCOMES, Numbers
from simulation.odds.facts import MEASURES, Wanted
from simulation.odds.tally import Cell, Tally


def tally_of(game: Game, deals: range) -> Tally:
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

    return sum(in_blocks(of_block, deals), Tally())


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
        for numbers in in_blocks(in_block, piece):
            yield from map(int, numbers)
