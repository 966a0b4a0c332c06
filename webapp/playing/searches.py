"""The solver's searches, arranged so that an easy one never waits for a hard one."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from simulation.playing.solver import Verdict
from webapp.playing.warnings import Lookout
from webapp.web.site import Extension, Site
from webapp.web.workers import Worker

_T = TypeVar("_T")

#: About a seventh of a second, which settles most positions.
_FIRST_TRY = 10_000
_UNASKED = 100_000


class Searches:
    def __init__(self, for_easy: Worker, for_hard: Worker) -> None:
        self._for_easy = for_easy
        self._for_hard = for_hard

    def __call__(self, function: Callable[..., _T], *arguments: object) -> _T:
        """Run a search that takes a `budget`, and whose answer starts with a verdict."""
        found: Any = self._for_easy.run(
            partial(function, budget=_FIRST_TRY), *arguments, crowd=True
        )
        if found[0] is Verdict.UNKNOWN:
            return self._for_hard.run(function, *arguments, crowd=True)
        return found  # type: ignore[no-any-return]


class PlayState(Extension):
    """Several workers, so that a hint never waits behind other work."""

    def __init__(self, site: Site) -> None:
        self.quick_worker, self.easy_worker, self.hard_worker = Worker(), Worker(), Worker()
        self.hint_searches = Searches(self.quick_worker, self.hard_worker)
        self.searches = Searches(self.easy_worker, self.hard_worker)
        # Nobody has asked for these, so they have a worker of their own and give up sooner.
        self.lookout_worker = Worker()
        self.lookout = Lookout(self._briefly)

    def _briefly(self, function: Callable[..., _T], *arguments: object) -> _T:
        return self.lookout_worker.run(partial(function, budget=_UNASKED), *arguments, crowd=True)

    def close(self) -> None:
        self.lookout.close()
        super().close()


state = PlayState.current
