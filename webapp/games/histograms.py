"""A tally as the bars of a histogram."""

from typing import NamedTuple

from simulation.odds.tally import Cell, Tally
from simulation.rules import Outcome


class Bar(NamedTuple):
    lowest: int
    highest: int | None  #: None for the last bar, which takes all the rest
    cell: Cell | None

    @property
    def deals(self) -> int:
        return self.cell.deals if self.cell else 0

    @property
    def label(self) -> str:
        if self.highest is None:
            return f"{self.lowest}+"
        return f"{self.lowest}–{self.highest}" if self.highest > self.lowest else str(self.lowest)


class Histogram(NamedTuple):
    measure: str
    width: int
    first: int  #: the lowest value there can be
    last: int  #: where the last bar starts
    by_outcome: bool

    def charts(
        self, tally: Tally, outcomes: tuple[Outcome, ...]
    ) -> dict[Outcome | None, list[Bar]]:
        if self.by_outcome:
            return {outcome: self.bars(tally, (outcome,)) for outcome in outcomes}
        return {None: self.bars(tally, outcomes)}

    def bars(self, tally: Tally, outcomes: tuple[Outcome, ...]) -> list[Bar]:
        cells: dict[int, Cell] = {}
        for value, cell in tally.spread(self.measure, outcomes).items():
            start = min(value - value % self.width, self.last)
            cells[start] = cell.plus(cells.get(start))
        return [
            Bar(start, start + self.width - 1 if start < self.last else None, cells.get(start))
            for start in range(self.first, self.last + 1, self.width)
        ]
