"""The counts from a survey. They stay the same size however many deals were played."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from simulation.odds.facts import MEASURES, Facts
from simulation.rules import Outcome

Z_95 = 1.959964


class Cell(NamedTuple):
    deals: int
    example: int  #: the lowest deal number among them

    def plus(self, other: "Cell | None") -> "Cell":
        return Cell(self.deals + other.deals, min(self.example, other.example)) if other else self


class Share(NamedTuple):
    part: int
    whole: int

    @property
    def estimate(self) -> float:
        return self.part / self.whole

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sensible for rare outcomes."""
        spread = Z_95 * sqrt(self.part * (1 - self.estimate) + Z_95**2 / 4)
        middle, scale = self.part + Z_95**2 / 2, self.whole + Z_95**2
        return max(0, (middle - spread) / scale), min(1, (middle + spread) / scale)


@dataclass(frozen=True, repr=False)
class Tally:
    #: Keyed by a measure (such as "dealt"), an outcome and the measure's value.
    cells: dict[tuple[str, Outcome, int], Cell] = field(default_factory=dict)

    @classmethod
    def of_deal(cls, number: int, facts: Facts) -> "Tally":
        return cls({(m, facts.outcome, getattr(facts, m)): Cell(1, number) for m in MEASURES})

    def __repr__(self) -> str:
        counts = ", ".join(f"{kind} {deals:,}" for kind, deals in self.outcomes.most_common())
        return f"<Tally of {self.deals:,} deals: {counts}>"

    def __add__(self, other: "Tally") -> "Tally":
        added = {key: cell.plus(self.cells.get(key)) for key, cell in other.cells.items()}
        return Tally(self.cells | added)

    @property
    def outcomes(self) -> Counter[Outcome]:
        counts: Counter[Outcome] = Counter()
        for (measure, outcome, _), cell in self.cells.items():
            if measure == MEASURES[0]:
                counts[outcome] += cell.deals
        return counts

    @property
    def deals(self) -> int:
        return self.outcomes.total()

    def share(self, outcome: Outcome) -> Share:
        return Share(self.outcomes[Outcome(outcome)], self.deals)

    def share_up_to(self, measure: str, highest: int) -> Share:
        cells = (cell for value, cell in self.spread(measure).items() if value <= highest)
        return Share(sum(cell.deals for cell in cells), self.deals)

    def spread(
        self, measure: str, outcomes: Collection[Outcome] = tuple(Outcome)
    ) -> dict[int, Cell]:
        """The deals with each value of a measure, lowest value first."""
        found: dict[int, Cell] = {}
        for (measured, outcome, value), cell in self.cells.items():
            if measured == measure and outcome in outcomes:
                found[value] = cell.plus(found.get(value))
        return dict(sorted(found.items()))
