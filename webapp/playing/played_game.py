"""A game played by hand, as the server holds it and as the table shows it."""

from dataclasses import dataclass, replace

from simulation.messages import InputError
from simulation.playing.attempt import Attempt
from simulation.rules import Outcome, Place
from simulation.timeline import Ending, Moment, line_up_to
from webapp.rounds.links import play_link
from webapp.store.games import StoredGame
from webapp.tables.deal import Deal
from webapp.tables.links import cards_link, permanent
from webapp.tables.scores import Score
from webapp.tables.stored import deal_in, game_link
from webapp.tables.table import Table, View
from webapp.web.params import with_query

#: A race's three target times, as seconds for each match.
_TARGETS = (2, 3, 5)
#: The fields that a `PlayedGame` and its row have in common.
_KEPT = (
    *("quick", "slips", "hinted", "revision", "press", "chances", "seconds"),
    *("played_on_from", "knows_it_is_lost", "day", "began_on", "has_ended"),
)


@dataclass(frozen=True)
class PlayedGame:
    deal: Deal
    attempt: Attempt
    quick: bool = False
    slips: int = 0
    revision: int = 0
    id: str | None = None  #: none until the first move is stored
    press: str = ""  #: names the last request that counted, so that a repeat of it is known
    chances: int = 0
    seconds: float = 0
    hinted: tuple[str, ...] = ()  #: a hash of each hint given, so that none counts twice
    played_on_from: int = 0  #: the step of the last warning that she ignored
    knows_it_is_lost: bool = False  #: whether that warning said so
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
            finished=self.moment.ending is not None,
            stops=self.attempt.stops,
            best=self.best,
            beat=self.beat,
            **{name: getattr(self, name) for name in _KEPT},
        )

    @property
    def moment(self) -> Moment:
        return self.deal.timeline[self.attempt.step]

    @property
    def is_at_a_choice(self) -> bool:
        return self.deal.has_choices and len(self.moment.options) > 1

    @property
    def hints(self) -> int:
        return len(self.hinted)

    @property
    def targets(self) -> list[int]:
        """The seconds in which a race earns gold, silver and bronze."""
        if not (self.deal.presenter.is_a_race and self.is_whole):
            return []
        timeline = self.deal.with_line("").timeline
        matches, is_won = len(timeline.matches), timeline[-1].ending == Ending(Outcome.WIN)
        return [matches * seconds for seconds in _TARGETS if matches and is_won]

    @property
    def is_whole(self) -> bool:
        """Only a game that she has played from its start goes on her record."""
        return self.deal.timeline.is_before_any_match(self.attempt.stops[0])

    @property
    def score(self) -> Score | None:
        """Her score, if the game is won at its present step."""
        if not self.moment.ending or self.moment.ending.outcome is not Outcome.WIN:
            return None
        cards = self.moment.position.dealt
        return Score(cards, self.chances, self.slips, self.hints, round(self.seconds))

    @property
    def is_clock_running(self) -> bool:
        return not self.moment.ending and bool(
            self.moment.options or not self.deal.presenter.is_a_race
        )

    def rank(self, score: Score) -> tuple[int, ...]:
        """Give a key that sorts the best score first."""
        return (score.seconds, *score) if self.deal.presenter.is_a_race else score

    def begun_here(self) -> "PlayedGame":
        """The same game with no move made, and so nothing to undo."""
        return replace(self, attempt=self.attempt._replace(stops=(self.attempt.step,)), revision=0)

    def after(self, attempt: Attempt) -> "PlayedGame":
        deal = self.deal.with_line(attempt.line)
        moved = replace(self, deal=deal, attempt=attempt, revision=self.revision + 1)
        if attempt.step < self.played_on_from:
            moved = replace(moved, played_on_from=0, knows_it_is_lost=False)
        if not (moved.moment.ending and moved.is_whole):
            return moved
        best = min(filter(None, (self.best, moved.score)), key=self.rank, default=None)
        return replace(moved, has_ended=True, best=best)

    @property
    def so_far(self) -> Deal:
        """The deal with only the choices that led here, and none that were undone."""
        return self.deal.with_line(line_up_to(self.moment, self.deal.line))

    @property
    def link(self) -> str:
        """Where play begins from this position, with nothing stored."""
        return play_link(self.so_far, self.attempt.step, day=self.day, beat=self.beat)

    def link_to_start(self, again: int = 0) -> str:
        return play_link(self.deal.with_line(""), day=self.day, beat=self.beat, again=again)

    @property
    def address(self) -> str:
        """The game's own link. It carries a challenger's score, which only a move stores."""
        return with_query(game_link(self.id), beat=self.beat or "") if self.id else self.link

    @property
    def link_to_share(self) -> str:
        """The link to this position, with her score if she has won."""
        made = (self.score or self.best) if self.is_whole else None
        return play_link(self.so_far, self.attempt.step, day=self.day, beat=self.beat, made=made)

    def table(self, remark: "Remark | None" = None) -> Table:
        marks = (remark.pointed, remark.pile) if remark else ((), None)
        return Table(self.deal, self.moment, permanent, View.PLAY, *marks)


@dataclass(frozen=True)
class Remark:
    """Something said to the player in place of the step's sentence."""

    text: str
    kind: str  #: "slip", "hint", "verdict", "warning" or "note"
    pointed: tuple[Place, ...] = ()
    pile: int | None = None  #: the number of one that is pointed to
    offers_a_way: bool = False  #: whether she is offered a winning line to watch
    leads_to: str = ""  #: a page to go to
