"""The solver's searches, arranged so that an easy one never waits for a queue of hard ones."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from simulation.playing.solver import Verdict
from webapp.web.site import own_worker, per_app, site
from webapp.web.workers import Runner, Worker

_T = TypeVar("_T")

#: About a seventh of a second, which settles most positions.
_FIRST_TRY = 10_000


def _easy_first(for_easy: Callable[[], Worker], for_hard: Callable[[], Worker]) -> Runner:
    """Make a runner for searches that take a `budget`, and whose answers start with a verdict."""

    def run(function: Callable[..., _T], *arguments: object) -> _T:
        found: Any = for_easy().run(partial(function, budget=_FIRST_TRY), *arguments)
        is_hard = found[0] is Verdict.UNKNOWN
        return for_hard().run(function, *arguments) if is_hard else cast(_T, found)

    return run


def _either_worker() -> Callable[[], Worker]:
    return per_app(lambda: Worker(site().quick_process, site().slow_process))


# A hint takes whichever process is free, so it waits for no survey, and beside no idle worker.
hint_searches = _easy_first(_either_worker(), _either_worker())
searches = _easy_first(own_worker(is_quick=True), own_worker())
