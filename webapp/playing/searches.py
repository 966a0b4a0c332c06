"""The solver's searches, arranged so that an easy one never waits for a queue of hard ones."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from simulation.playing.solver import Verdict
from webapp.web.site import per_app, site
from webapp.web.workers import Worker

_T = TypeVar("_T")

#: About a seventh of a second, which settles most positions.
_FIRST_TRY = 10_000


def _either_worker() -> Callable[[], Worker]:
    """A search takes whichever process is free, so it waits for no survey."""
    return per_app(lambda: Worker(site().quick_process, site().slow_process))


_for_easy, _for_hard = _either_worker(), _either_worker()


def search(function: Callable[..., _T], *arguments: object) -> _T:
    """Run a search that takes a `budget`, and whose answer starts with a verdict."""
    found: Any = _for_easy().run(partial(function, budget=_FIRST_TRY), *arguments)
    is_hard = found[0] is Verdict.UNKNOWN
    return _for_hard().run(function, *arguments) if is_hard else cast(_T, found)
