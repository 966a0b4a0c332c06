"""Telling when the server has as much to do as it can carry."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

import gevent
import greenlet

#: A crowd keeps the server busy for seconds on end. One room that presses at once does not.
_LONG_SECONDS, _BUSY_FOR_LONG = 4, 0.6
#: Above this share of its time, requests begin to wait for one another.
_SHORT_SECONDS, _BUSY_JUST_NOW = 0.2, 0.8


class Load:
    """The share of its time that the server spends at work, which warns before answers slow.

    It goes by the clock and not by processor time, since a host may grant only part of a core.
    """

    def __init__(self) -> None:
        self._over_long = self._over_short = self._worked = 0.0
        self._looked_at = self._counted_to = time.monotonic()
        self._is_working = False

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Count as work all the time that is not spent in gevent's hub, which only waits."""
        hub = gevent.get_hub()

        def switching(_event: str, from_and_to: tuple[object, object]) -> None:
            self._count_work()
            self._is_working = from_and_to[1] is not hub

        before = greenlet.settrace(switching)
        yield
        greenlet.settrace(before)

    def look(self) -> None:
        """Bring the two averages up to date. In each, older time counts for less and less."""
        self._count_work()
        seconds = self._counted_to - self._looked_at
        share = self._worked / seconds if seconds else 0
        self._over_long += (share - self._over_long) * (1 - math.exp(-seconds / _LONG_SECONDS))
        self._over_short += (share - self._over_short) * (1 - math.exp(-seconds / _SHORT_SECONDS))
        self._looked_at, self._worked = self._counted_to, 0

    def is_full(self) -> bool:
        self.look()
        return self._over_long > _BUSY_FOR_LONG and self._over_short > _BUSY_JUST_NOW

    def _count_work(self) -> None:
        now = time.monotonic()
        self._worked += self._is_working * (now - self._counted_to)
        self._counted_to = now
