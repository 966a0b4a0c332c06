"""Checking a paste in the worker, and keeping the result a while, to be paged and downloaded."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from cachetools import TTLCache

from simulation import limits
from simulation.judging.course import Marked
from simulation.judging.desk import Report, report_on
from webapp.games.presenter import Presenter
from webapp.web.site import own_worker, per_app

KEPT_SECONDS = 3600
KEPT_BYTES = 60_000_000
BYTES_PER_DECK = 1_000
BYTES_PER_REPORT = 10_000
#: Some hundred decks, with their output.
_SMALL_PASTE = 25_000


class Paste(NamedTuple):
    typed: dict[str, str]
    report: Report
    course: Sequence[Marked] = ()  #: for several outputs, when the report is on the input alone


def _size_of(paste: Paste) -> int:
    text = sum(map(sys.getsizeof, [*paste.typed.values(), *(one.text for one in paste.course)]))
    reports = BYTES_PER_REPORT * (1 + len(paste.course))
    return reports + text + BYTES_PER_DECK * len(paste.report.truth)


worker = own_worker()
kept_pastes = per_app(
    lambda: TTLCache[tuple[str, str], Paste](KEPT_BYTES, KEPT_SECONDS, getsizeof=_size_of)
)


def checked(presenter: Presenter, typed: dict[str, str], is_upload: bool) -> Paste:
    # An empty box is no output to check, but an empty file is what a crash leaves.
    output = typed["output"] if typed["output"].strip() or is_upload else None
    is_large = sum(map(len, typed.values())) > _SMALL_PASTE
    game, given = presenter.game, typed["input"]
    return Paste(
        typed,
        worker().run(
            report_on,
            game,
            given,
            output,
            most_waiting=limits.WAITING_JOBS if is_large else limits.WAITING_CROWD,
        ),
    )
