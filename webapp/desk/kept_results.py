"""Judge desk results, kept for a while in memory so that they can be paged and downloaded."""

import sys
from typing import NamedTuple

from cachetools import TTLCache

from simulation.judging.course import Marked
from simulation.judging.desk import Report
from simulation.judging.marking import Mark
from webapp.web.site import Extension, Site
from webapp.web.workers import ShortQueue, Worker

KEPT_SECONDS = 3600
KEPT_BYTES = 60_000_000
BYTES_PER_DECK = 1_000
BYTES_PER_REPORT = 10_000


class Paste(NamedTuple):
    typed: dict[str, str]
    report: Report


class MarkedPaste(Paste):
    """An input with several outputs. Its report is on the input alone."""

    marks: list[Mark]
    outputs: list[str | None]
    course: list[Marked]


def size_of(paste: Paste) -> int:
    outputs = paste.outputs if isinstance(paste, MarkedPaste) else []
    text = sum(map(sys.getsizeof, [*paste.typed.values(), *outputs]))
    return BYTES_PER_REPORT * (1 + len(outputs)) + text + BYTES_PER_DECK * len(paste.report.truth)


def paste_cache() -> TTLCache[tuple[str, str], Paste]:
    return TTLCache(KEPT_BYTES, KEPT_SECONDS, getsizeof=size_of)


class DeskState(Extension):
    def __init__(self, site: Site) -> None:
        self.desk_worker = Worker()
        self.feedback = ShortQueue()
        self.pastes = paste_cache()

    def delete_idle(self) -> None:
        self.pastes.expire()


state = DeskState.current
