"""Surveys from the browser.

Each request plays one more piece and the page then asks again, so a run that nobody is watching
goes no further, and several runs take turns.
"""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from gevent.lock import Semaphore

from simulation.game import Game
from simulation.odds.survey import tally_of, verdicts_on
from webapp.web.site import Extension, Site
from webapp.web.workers import Worker

#: A run starts small and trebles, so that its estimates can be seen to settle.
FIRST_PIECE = 100
TOTALS_KEPT = 80


class Total(Protocol):
    def __add__(self, other: Any, /) -> Self: ...


T = TypeVar("T", bound=Total)


class Progress(NamedTuple, Generic[T]):
    done: int
    total: T


class GrowingSurveys(Generic[T]):
    def __init__(self, worker: Worker, count: Callable[[Game, range], T]) -> None:
        self.worker = worker
        self.count = count
        self.totals: LRUCache[tuple[Game, range], T] = LRUCache(TOTALS_KEPT)
        self.turns: WeakValueDictionary[tuple[Game, range], Semaphore] = WeakValueDictionary()

    def advance(self, game: Game, deals: range, done: int | None, largest: int) -> Progress[T]:
        """Play the piece after `done` deals. Given None, go straight to the end if it is known."""
        so_far = deals[:done]
        total = self.totals.get((game, so_far))
        if total is not None and so_far == deals:
            return Progress(len(deals), total)
        done = 0 if total is None else len(so_far)
        further = deals[: done + min(2 * done or FIRST_PIECE, largest)]
        # When a whole class opens one link, one of them plays each piece for all.
        with self.turns.setdefault((game, further), Semaphore()):
            if (game, further) not in self.totals:
                piece = self.worker.run(self.count, game, further[done:])
                self.totals[game, further] = piece if total is None else total + piece
            return Progress(len(further), self.totals[game, further])


class OddsState(Extension):
    def __init__(self, site: Site) -> None:
        self.survey_worker = Worker()
        self.surveys = GrowingSurveys(self.survey_worker, tally_of)
        self.solver_surveys = GrowingSurveys(self.survey_worker, verdicts_on)


state = OddsState.current
