"""Runs of steps for a watcher. A run is the same for everyone who asks for it in one language."""

import gzip
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from cachetools import LRUCache
from flask import render_template
from gevent.lock import Semaphore

from webapp.tables.links import parts_of, table_at
from webapp.tables.stepping import controls
from webapp.tables.table import Table
from webapp.watching.embeds import Embed
from webapp.web.language import Language, speaking
from webapp.web.site import per_app
from webapp.web.workers import letting_others_in

LONGEST_RUN = 32
_BYTES_KEPT = 3_000_000
_STEPS_BETWEEN_YIELDS = 8


class Run(NamedTuple):
    link: str  #: of its first step
    control: str  #: "next" or "back", whose links it follows
    length: int
    language: Language

    def steps(self) -> Iterator[tuple[str, Table, Embed | None]]:
        """Follow the control from step to step, and never to the answer of a question."""
        link: str | None = self.link
        is_embedded = parts_of(self.link)[0].endswith("/embed")
        while link:
            table = table_at(link)
            # Going back, a question's answer comes before the question.
            if table.asked and self.control == "back" and link != self.link:
                return
            embed = Embed(table) if is_embedded else None
            table = embed.table if embed else table
            yield link, table, embed
            link = None if table.is_open else controls(table)[self.control]

    def html(self) -> str:
        steps = letting_others_in(islice(self.steps(), self.length), _STEPS_BETWEEN_YIELDS)
        with speaking(self.language):
            return render_template("watching/run.html", steps=steps)


class PopularRuns:
    def __init__(self) -> None:
        self._kept: LRUCache[Run, bytes] = LRUCache(_BYTES_KEPT, getsizeof=len)
        # Runs are fetched ahead and can wait, so a class or a player waits for only one of them.
        self._drawing = Semaphore()

    def gzipped(self, run: Run) -> bytes:
        if run not in self._kept:
            # A long game is played out first, so that other runs do not wait for that.
            table_at(run.link)
            with self._drawing:
                if run not in self._kept:
                    self._kept[run] = gzip.compress(run.html().encode(), compresslevel=6, mtime=0)
        return self._kept[run]


popular_runs = per_app(PopularRuns)
