"""The server's log, for which neither a request nor a stop ever waits.

Standard error can block: a pipe fills up, and a Windows console takes nothing while text is
selected in it. So the lines are written by a thread of their own.
"""

import atexit
import logging
import os
import sys
import time
from contextlib import suppress

from gevent.monkey import get_original

_MOST_LINES_WAITING = 1_000
_SECONDS_TO_FINISH = 1


class _BackgroundHandler(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        # gunicorn turns threads into greenlets, and one of those would block all the others.
        self._lines = get_original("queue", "SimpleQueue")()
        self._queued = self._written = 0
        get_original("_thread", "start_new_thread")(self._write_lines, ())

    def emit(self, record: logging.LogRecord) -> None:
        if self._queued - self._written < _MOST_LINES_WAITING:
            self._lines.put(self.format(record))
            self._queued += 1

    def _write_lines(self) -> None:
        while True:
            with suppress(OSError, ValueError):
                print(self._lines.get(), file=sys.stderr, flush=True)
            self._written += 1

    def finish(self) -> None:
        """Write the last lines, or else leave at once, since Python itself would wait for them."""
        deadline = time.monotonic() + _SECONDS_TO_FINISH
        while self._written < self._queued:
            if time.monotonic() > deadline:
                os._exit(0)
            time.sleep(0.01)


def log_in_background() -> None:
    handler = _BackgroundHandler()
    shape = "%(asctime)s %(levelname)s %(message)s"
    logging.basicConfig(level=logging.INFO, format=shape, handlers=[handler])
    logging.captureWarnings(True)
    atexit.register(handler.finish)
