"""Costly work runs in other processes, so that it never holds up a visitor's step."""

import multiprocessing
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, TypeVar

import gevent
import psutil
from gevent.lock import Semaphore

from simulation import limits

T = TypeVar("T")

ITEMS_BETWEEN_YIELDS = 300


def politely(items: Iterable[T]) -> Iterator[T]:
    """For work too small to send to a worker: let other visitors in now and then."""
    for count, item in enumerate(items, 1):
        if count % ITEMS_BETWEEN_YIELDS == 0:
            gevent.sleep(0.001)  # with 0, waiting sockets may not be looked at
        yield item


class Runner(Protocol):
    """Where a model's costly work is done: a worker's `run`, or `in_this_process`."""

    def __call__(self, function: Callable[..., T], *arguments: object) -> T: ...


def in_this_process(function: Callable[..., T], *arguments: object) -> T:
    return function(*arguments)


class BusyError(Exception):
    """A queue is full, or its worker was lost."""


class ShortQueue:
    """One job at a time, with room for a few to wait."""

    def __init__(self) -> None:
        self.lock = Semaphore()
        self.jobs = 0

    @contextmanager
    def turn(self) -> Iterator[None]:
        if self.jobs > limits.WAITING_JOBS:
            raise BusyError
        self.jobs += 1
        try:
            with self.lock:
                yield
        finally:
            self.jobs -= 1


class Worker:
    """One process, started when first needed, and the queue for it."""

    def __init__(self) -> None:
        self.queue = ShortQueue()
        self.running: tuple[BaseProcess, Connection] | None = None

    def run(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a function in the worker. Every job must come to an end by itself."""
        with self.queue.turn():
            threads = gevent.get_hub().threadpool
            answer: T | Exception = threads.apply(self._call, (function, arguments))
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _call(self, function: Callable[..., T], arguments: tuple[object, ...]) -> T | Exception:
        _, pipe = self.running or self._start()
        try:
            pipe.send((function, arguments))
            answer: T | Exception = pipe.recv()
        except (EOFError, OSError):
            self.stop()
            return BusyError()
        return answer

    def _start(self) -> tuple[BaseProcess, Connection]:
        # A forked process would inherit the event loop and every open connection.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=work, args=(theirs,), daemon=True)
        process.start()
        theirs.close()
        self.running = process, ours
        return self.running

    def stop(self) -> None:
        running, self.running = self.running, None
        if running:
            running[0].kill()
            running[0].join()


def work(pipe: Connection) -> None:
    """The worker's own loop. It ends when the server's end of the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(psutil.AccessDenied):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    with suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            try:
                answer: Any = function(*arguments)
            except Exception as error:
                answer = error
            pipe.send(answer)
