"""A game played by hand, as the server holds it and as the table shows it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from simulation.cards import Cards
from simulation.messages import InputError
from simulation.playing.attempt import Attempt
from simulation.rules import Outcome, Place
from simulation.timeline import line_up_to
from webapp.games.presenter import Presenter
from webapp.store.games import StoredGame
from webapp.tables.deal import Deal
from webapp.tables.links import presenters_served
from webapp.tables.piles import PileView, pile_views
from webapp.tables.stored import deal_in, game_link
from webapp.tables.table import PlayersTable

_COMING_SHOWN = 3


@dataclass(frozen=True)
class PlayedGame:
    deal: Deal
    attempt: Attempt
    winnable: bool = False  #: known to be so from its start
    quick: bool = False
    slips: int = 0
    hints: int = 0
    revision: int = 0
    id: str | None = None  #: none until the first move is stored
    press: str = ""  #: names the last request that counted, so that a repeat of it is known

    @classmethod
    def starting(cls, deal: Deal, step: int, winnable: bool) -> "PlayedGame":
        return cls(deal, Attempt(deal.line, step, (step,)), winnable)

    @classmethod
    def load(
        cls, row: StoredGame, presenters: Mapping[str, Presenter] | None = None
    ) -> "PlayedGame":
        deal = deal_in(row, presenters or presenters_served())
        if not deal:
            raise InputError("That game was played by rules that this server no longer has.")
        attempt = Attempt(row.line, row.step, tuple(map(int, row.stops.split())))
        return cls(
            deal,
            attempt,
            row.winnable,
            row.quick,
            row.slips,
            row.hints,
            row.revision,
            row.id,
            row.press,
        )

    def row(self, owner: str) -> StoredGame:
        assert self.id
        ending = self.deal.timeline[self.attempt.step].ending
        return StoredGame(
            id=self.id,
            owner=owner,
            deal=self.deal.path,
            rule_set=self.deal.rule_set,
            line=self.attempt.line,
            step=self.attempt.step,
            finished=ending is not None,
            stops=" ".join(map(str, self.attempt.stops)),
            revision=self.revision,
            slips=self.slips,
            hints=self.hints,
            quick=self.quick,
            winnable=self.winnable,
            won=ending is not None and ending.outcome is Outcome.WIN,
            press=self.press,
        )

    def after(self, attempt: Attempt) -> "PlayedGame":
        deal = self.deal.with_line(attempt.line)
        return replace(self, deal=deal, attempt=attempt, revision=self.revision + 1)

    @property
    def so_far(self) -> Deal:
        """The deal with only the choices that led here, and none that were undone."""
        return self.deal.with_line(
            line_up_to(self.deal.timeline[self.attempt.step], self.deal.line)
        )

    @property
    def link(self) -> str:
        """Where play begins from this position, with nothing stored."""
        return play_link(self.so_far, self.attempt.step, self.winnable)

    @property
    def address(self) -> str:
        return game_link(self.id) if self.id else self.link


def play_link(deal: Deal, step: int = 0, winnable: bool = False) -> str:
    return deal.link("/play", rules=deal.rule_set, step=step or "", winnable=1 if winnable else "")


@dataclass(frozen=True)
class Remark:
    """Something said to the player in place of the step's sentence."""

    text: str
    kind: str  #: "slip", "hint", "verdict" or "note"
    pointed: tuple[Place, ...] = ()
    pile_only: bool = False
    winning_line: str | None = None  #: a link that plays one


class PlayTable(PlayersTable):
    def __init__(self, game: PlayedGame, remark: Remark | None = None) -> None:
        super().__init__(game.deal, game.attempt.step)
        self.game = game
        self.remark = remark
        self.here = game.link

    @property
    def piles(self) -> list[PileView]:
        pointed, pile_only = (
            (self.remark.pointed, self.remark.pile_only) if self.remark else ((), False)
        )
        views = pile_views(self.deal.rules, self.moment, pointed, pile_only)
        return self._marking_pile_in_play(views)

    @property
    def coming(self) -> Cards:
        """The next few cards that a choice is about."""
        places = self.presenter.coming(self.moment)
        hand = self.moment.position.hand
        return tuple(card for place, card in enumerate(hand) if place in places)[:_COMING_SHOWN]
