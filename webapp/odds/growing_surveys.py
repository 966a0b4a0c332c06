"""Surveys from the browser.

Each request plays one more piece and the page then asks again, so a run that nobody is watching
goes no further, and several runs take turns.
"""

from collections import Counter
from collections.abc import Callable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from gevent.lock import Semaphore

from simulation import limits
from simulation.game import Game
from simulation.odds.survey import tally_of, verdicts_on
from simulation.odds.tally import Tally
from simulation.playing.solver import Verdict
from webapp.web.site import own_worker, per_app

#: A run starts small and trebles, so that its estimates can be seen to settle.
FIRST_PIECE = 100
TOTALS_KEPT = 80


T = TypeVar("T", Tally, Counter[Verdict])


class GrowingSurveys(Generic[T]):
    def __init__(self, count: Callable[[Game, range], T]) -> None:
        self.count: Callable[[Game, range], T] = count
        self.totals: LRUCache[tuple[Game, range], T] = LRUCache(TOTALS_KEPT)
        self.turns: WeakValueDictionary[tuple[Game, range], Semaphore] = WeakValueDictionary()

    def advance(self, game: Game, deals: range, done: int | None, largest: int) -> tuple[int, T]:
        """Play the piece after `done` deals, and give how many are now done, with their total.

        Given None, it goes straight to the end if that is known.
        """
        so_far = deals[:done]
        total = self.totals.get((game, so_far))
        if total is not None and so_far == deals:
            return len(deals), total
        done = 0 if total is None else len(so_far)
        further = deals[: done + min(2 * done or FIRST_PIECE, largest)]
        # When a whole class opens one link, one of them plays each piece for all.
        with self.turns.setdefault((game, further), Semaphore()):
            if (game, further) not in self.totals:
                piece = survey_worker().run(
                    self.count, game, further[done:], most_waiting=limits.WAITING_LARGE_JOBS
                )
                self.totals[game, further] = piece if total is None else total + piece
            return len(further), self.totals[game, further]


survey_worker = own_worker()
surveys = per_app(lambda: GrowingSurveys(tally_of))
solver_surveys = per_app(lambda: GrowingSurveys(verdicts_on))
