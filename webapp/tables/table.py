"""What the table shows of one moment, whether it is watched or played."""

from typing import Protocol

from simulation import limits
from simulation.cards import Card
from simulation.formats import Result
from simulation.rules import Match
from simulation.timeline import Moment, line_up_to
from webapp.games.presenter import Presenter
from webapp.tables.deal import Deal
from webapp.tables.piles import PileView, joined_hand, pile_views, stranded_card, with_asked
from webapp.web.language import _

_STRETCH_STEPS = 20


class Shown(Protocol):
    """All that it takes to draw a table, on a page or in a picture."""

    @property
    def presenter(self) -> Presenter: ...
    @property
    def moment(self) -> Moment: ...
    @property
    def piles(self) -> list[PileView]: ...
    @property
    def match(self) -> Match | None: ...
    @property
    def stranded_card(self) -> Card | None: ...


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
        if not (self.step or self.deal.is_real_pack):
            return self.deal.why_no_pack
        return self.presenter.sentence(self.timeline[self.step])

    @property
    def match(self) -> Match | None:
        """The one just taken."""
        return self.moment.step.match if self.moment.step else None

    def forget_last_step(self) -> None:
        """Draw the position alone, without what led to it."""
        self.moment, self.joined_hand = self.moment._replace(step=None), 0

    @property
    def is_draw(self) -> bool:
        return self.moment.ending is not None and self.moment.ending.repeats is not None

    @property
    def chart_link(self) -> str:
        return self.deal.link("/chart.svg")

    def picture_link(self, kind: str = "png", **query: object) -> str:
        """It holds no choice that is still to come."""
        so_far = self.deal.with_line(line_up_to(self._last_told, self.deal.line))
        marks = self._marks if kind != "gif" else {}
        return so_far.link(f"/picture.{kind}", **query, step=self.step, **marks)

    @property
    def _last_told(self) -> Moment:
        return self.moment

    @property
    def _marks(self) -> dict[str, str]:
        """What a picture must be told, to mark what this table marks."""
        return {}

    @property
    def stretch_link(self) -> str | None:
        """An animation of the steps that led here."""
        first = max(0, self.step - _STRETCH_STEPS)
        return self.picture_link("gif", **{"from": first}) if self.step else None

    @property
    def whole_game_link(self) -> str | None:
        """None where the game is too long for an animation."""
        last = len(self.timeline) - 1
        fits = last <= limits.ANIMATION_STEPS
        return self.deal.link("/picture.gif", **{"from": 0}, step=last) if fits else None

    @property
    def judge_line(self) -> str:
        assert self.moment.ending
        result = Result.of(self.moment.ending.outcome, self.moment.position)
        return self.presenter.game.format.line(1, result)


class PlayersTable(Table):
    """As a player sees it. The last match would outshine the one to find, so it gives way."""

    def __init__(self, deal: Deal, step: int) -> None:
        super().__init__(deal, step)
        self._is_in_a_chain = bool(self.moment.options and self.match)
        if self._is_in_a_chain and self.moment.step:
            self.moment = self.moment._replace(step=self.moment.step._replace(match=None))

    @property
    def sentence(self) -> str:
        return (
            _("That match is gone, and here is another.")
            if self._is_in_a_chain
            else super().sentence
        )

    @property
    def piles(self) -> list[PileView]:
        return self._marking_pile_in_play(super().piles)

    def _marking_pile_in_play(self, views: list[PileView]) -> list[PileView]:
        in_play = self.presenter.pile_in_play(self.moment)
        return with_asked(views, in_play) if in_play and not self.moment.ending else views

    @property
    def _marks(self) -> dict[str, str]:
        return {"view": "play"}
