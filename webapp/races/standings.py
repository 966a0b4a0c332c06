"""How far each player has got. A standing tells nothing of his moves."""

from collections.abc import Iterable
from typing import NamedTuple

from cachetools import LRUCache, cached

from simulation.playing.choices import last_pick
from simulation.rules import Outcome
from webapp.games.presenter import Presenter
from webapp.store.games import StoredGame
from webapp.tables.scores import Score, measure, minutes_and_seconds
from webapp.tables.stored import deal_in
from webapp.web.language import _

_STANDINGS_KEPT = 4_000


class Standing(NamedTuple):
    presenter: Presenter
    step: int
    done: int  #: of the `whole` that a win takes
    whole: int
    mistakes: int  #: wrong taps and misses together
    outcome: Outcome | None
    measure: int | None  #: of a win

    @property
    def words(self) -> str:
        if not self.outcome:
            return self.presenter.progress_words(self.done, self.whole)
        return _("Won") if self.outcome is Outcome.WIN else _("Not won")

    @property
    def score(self) -> str:
        """The same, with a win's cards or time."""
        if self.measure is None:
            return self.words
        if self.presenter.is_a_race:
            return minutes_and_seconds(self.measure)
        return _("%(cards)d cards", cards=self.measure)


class Placed(NamedTuple):
    player: str
    standing: Standing
    place: int | None  #: among the winners, from 1. Equal wins share one


@cached(LRUCache(_STANDINGS_KEPT), key=lambda row: row)
def standing_of(row: StoredGame) -> Standing | None:
    if not (deal := deal_in(row)):
        return None
    moment, number = deal.timeline[row.step], deal.number or 0
    misses = sum(bool(last_pick(deal.rules, number, line).better) for line in row.picked)
    # A game that was lost by misses stays lost, however it goes on.
    outcome = moment.ending.outcome if moment.ending else None
    if row.best:
        outcome = Outcome.WIN
    elif row.plays_on or (row.finished and not outcome):
        outcome = Outcome.LOSS
    won_in = measure(Score(*row.best), deal) if row.best else None
    progress = deal.presenter.progress(moment.position)
    return Standing(deal.presenter, row.step, *progress, row.slips + misses, outcome, won_in)


def in_order(played: Iterable[tuple[str, StoredGame]]) -> list[Placed]:
    """Put the winners first, then those who are still playing, and then those who lost."""

    def rank(one: Standing) -> tuple[int, int]:
        return (0, one.measure) if one.measure is not None else (1 + bool(one.outcome), -one.done)

    found = [(player, one) for player, row in played if (one := standing_of(row))]
    found.sort(key=lambda pair: rank(pair[1]))
    measures = [one.measure for _player, one in found]
    return [
        Placed(player, one, None if one.measure is None else measures.index(one.measure) + 1)
        for player, one in found
    ]
