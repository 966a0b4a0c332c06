"""One step of a deal, with the links that lead from it. Every watched table is a stage."""

from collections.abc import Callable

from simulation.formats import Result
from simulation.timeline import Moment, next_match
from webapp.deal import Deal
from webapp.table import PileView, joined_hand, pile_views, stranded_card


class Table:
    """What the table shows of one moment."""

    def __init__(self, deal: Deal, step: int) -> None:
        self.deal = deal
        self.presenter = deal.presenter
        self.timeline = deal.timeline
        self.step = step
        self.moment: Moment = self.timeline[step]
        self.joined_hand = joined_hand(self.moment)
        self.stranded_card = stranded_card(self.moment)

    @property
    def piles(self) -> list[PileView]:
        return pile_views(self.deal.rules, self.moment)

    @property
    def sentence(self) -> str:
        return self.presenter.sentence(self.moment)

    @property
    def judge_line(self) -> str:
        assert self.moment.ending
        result = Result.of(self.moment.ending.outcome, self.moment.position)
        return self.presenter.game.format.line(1, result)


class Stage(Table):
    def __init__(self, deal: Deal, step: int, address: Callable[..., str]) -> None:
        """`address` makes a link from query values, such as `step`."""
        super().__init__(deal, step)
        self.address = address
        self.first = 0
        self.last = len(self.timeline) - 1

    def link(self, step: int) -> str:
        return self.address(step=step)

    @property
    def here(self) -> str:
        return self.link(self.step)

    @property
    def back(self) -> str | None:
        return self.link(self.step - 1) if self.step > self.first else None

    @property
    def next(self) -> str | None:
        return self.link(self.step + 1) if self.step < self.last else None

    @property
    def next_match(self) -> str | None:
        match = min(next_match(self.timeline, self.step), self.last)
        return self.link(match) if self.step < self.last else None

    @property
    def controls(self) -> list[tuple[str, str | None]]:
        """Each control, and where it leads if anywhere."""
        return [
            ("start", self.link(self.first) if self.step > self.first else None),
            ("back", self.back),
            ("next", self.next),
            ("next-match", self.next_match),
            ("end", self.link(self.last) if self.step < self.last else None),
        ]
