"""A game played by hand, as the server holds it and as the table shows it."""

from dataclasses import dataclass, replace
from functools import cached_property

from simulation.messages import InputError
from simulation.playing.attempt import Attempt
from simulation.playing.choices import MISSES_TO_LOSE, Pick, is_a_choice, last_pick
from simulation.rules import Outcome, Place
from simulation.timeline import Moment, line_up_to
from webapp.rounds.links import play_link
from webapp.store.games import StoredGame
from webapp.tables.deal import Deal
from webapp.tables.links import cards_link, permanent
from webapp.tables.scores import Score, measure
from webapp.tables.stored import deal_in, game_link
from webapp.tables.table import Table, View
from webapp.web.params import with_query

#: The fields that a `PlayedGame` and its row have in common.
_KEPT = (
    *("slips", "hinted", "revision", "press", "chances", "seconds"),
    *("picked", "plays_on", "day", "began_on", "has_ended"),
)


@dataclass(frozen=True)
class PlayedGame:
    deal: Deal
    attempt: Attempt
    slips: int = 0
    revision: int = 0
    id: str | None = None  #: none until the first move is stored
    press: str = ""  #: names the last request that counted, so that a repeat of it is known
    chances: int = 0
    seconds: float = 0
    hinted: tuple[str, ...] = ()  #: a hash of each hint given, so that none counts twice
    picked: tuple[str, ...] = ()  #: on a deal with a par, the line up to each match that she picked
    plays_on: bool = False  #: whether she has gone on after losing by misses
    day: int = 0  #: the date whose daily game it is
    began_on: int = 0  #: her own date at her first move
    has_ended: bool = False  #: whether she has ever played it from start to end
    best: Score | None = None
    beat: Score | None = None  #: a challenger's score

    @classmethod
    def starting(cls, deal: Deal, step: int) -> "PlayedGame":
        return cls(deal, Attempt(deal.line, step, (step,)))

    @classmethod
    def load(cls, row: StoredGame) -> "PlayedGame":
        deal = deal_in(row)
        if not deal:
            raise InputError("That game was played by rules that this server no longer has.")
        attempt = Attempt(row.line, row.step, row.stops)
        best, beat = (Score(*score) if score else None for score in (row.best, row.beat))
        kept = {name: getattr(row, name) for name in _KEPT}
        return cls(deal, attempt, id=row.id, best=best, beat=beat, **kept)

    def row(self, owner: str) -> StoredGame:
        assert self.id
        return StoredGame(
            id=self.id,
            owner=owner,
            deal=cards_link(self.deal),
            rule_set=self.deal.rule_set,
            line=self.attempt.line,
            step=self.attempt.step,
            finished=self.is_over,
            stops=self.attempt.stops,
            best=self.best,
            beat=self.beat,
            **{name: getattr(self, name) for name in _KEPT},
        )

    @property
    def moment(self) -> Moment:
        return self.deal.timeline[self.attempt.step]

    def is_a_choice(self, moment: Moment) -> bool:
        return self.deal.has_choices and is_a_choice(self.deal.rules, moment)

    @property
    def is_at_a_choice(self) -> bool:
        return self.is_a_choice(self.moment)

    @property
    def hints(self) -> int:
        return len(self.hinted)

    def pick(self, line: str) -> Pick:
        assert self.deal.number
        return last_pick(self.deal.rules, self.deal.number, line)

    @cached_property
    def misses(self) -> int:
        """Those that could be seen. The others cost nothing."""
        return sum(bool(self.pick(line).better) for line in self.picked)

    @property
    def has_missed_out(self) -> bool:
        return self.misses >= MISSES_TO_LOSE

    @property
    def is_stopped(self) -> bool:
        """Whether misses have lost the game, and she has not gone on."""
        return self.has_missed_out and not self.plays_on

    @property
    def is_over(self) -> bool:
        return bool(self.moment.ending) or self.is_stopped

    @property
    def is_final(self) -> bool:
        """Whether it has a result that no move can change."""
        return bool(self.score) or self.is_stopped

    @cached_property
    def is_whole(self) -> bool:
        """Only a game in which she has had every decision goes on her record."""
        timeline, first = self.deal.timeline, self.attempt.stops[0]
        if timeline.is_before_any_match(first):
            return True
        return bool(self.deal.par) and not any(map(self.is_a_choice, timeline[:first]))

    @property
    def counted_score(self) -> Score | None:
        """Her score, if it goes on her record."""
        return self.score if self.is_whole and not self.has_missed_out else None

    @property
    def score(self) -> Score | None:
        """Her score, if the game is won at its present step."""
        if not self.moment.ending or self.moment.ending.outcome is not Outcome.WIN:
            return None
        cards = self.moment.position.dealt
        return Score(cards, self.chances, self.slips, self.hints, round(self.seconds))

    @property
    def is_clock_running(self) -> bool:
        return self.deal.presenter.is_a_race and bool(self.moment.options)

    def rank(self, score: Score) -> int:
        return measure(score, self.deal)

    def begun_here(self) -> "PlayedGame":
        """The same game with no move made, and so nothing to undo."""
        return replace(self, attempt=self.attempt._replace(stops=(self.attempt.step,)), revision=0)

    def after(self, attempt: Attempt) -> "PlayedGame":
        deal = self.deal.with_line(attempt.line)
        moved = replace(self, deal=deal, attempt=attempt, revision=self.revision + 1)
        if not (moved.is_over and moved.is_whole):
            return moved
        best = min(filter(None, (self.best, moved.counted_score)), key=self.rank, default=None)
        return replace(moved, has_ended=True, best=best)

    @property
    def so_far(self) -> Deal:
        """The deal with only the choices that led here, and none that were undone."""
        return self.deal.with_line(line_up_to(self.moment, self.deal.line))

    @property
    def link(self) -> str:
        """Where play begins from this position, with nothing stored."""
        return play_link(self.so_far, self.attempt.step, day=self.day, beat=self._to_beat)

    def link_to_start(self, again: int = 0) -> str:
        return play_link(self.deal.with_line(""), day=self.day, beat=self._to_beat, again=again)

    @property
    def _to_beat(self) -> int | None:
        return self.rank(self.beat) if self.beat else None

    @property
    def address(self) -> str:
        """The game's own link. It carries a challenger's score, which only a move stores."""
        return with_query(game_link(self.id), beat=self._to_beat or "") if self.id else self.link

    def table(self, remark: "Remark | None" = None, view: View = View.PLAY) -> Table:
        marks = (remark.pointed, remark.pile) if remark else ((), None)
        return Table(self.deal, self.moment, permanent, view, *marks)


@dataclass(frozen=True)
class Remark:
    """Something said to the player in place of the step's sentence."""

    text: str
    kind: str  #: "slip", "hint", "verdict", "miss" or "note"
    pointed: tuple[Place, ...] = ()
    pile: int | None = None  #: the number of one that is pointed to
    offers: str = ""  #: a move that it puts to her: "watch" or "last-chance"
    leads_to: str = ""  #: a page to go to
