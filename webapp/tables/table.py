"""What the table shows of one moment, whether it is watched or played."""

from simulation.formats import Result
from simulation.rules import Match
from simulation.timeline import Moment
from webapp.tables.deal import Deal
from webapp.tables.piles import PileView, joined_hand, pile_views, stranded_card


class Table:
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
    def match(self) -> Match | None:
        """The one just taken."""
        return self.moment.step.match if self.moment.step else None

    @property
    def is_draw(self) -> bool:
        return self.moment.ending is not None and self.moment.ending.repeats is not None

    @property
    def chart_link(self) -> str:
        return self.deal.link("/chart.svg")

    @property
    def judge_line(self) -> str:
        assert self.moment.ending
        result = Result.of(self.moment.ending.outcome, self.moment.position)
        return self.presenter.game.format.line(1, result)
