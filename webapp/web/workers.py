"""Costly work runs in other processes, so that it never holds up a visitor's step."""

import multiprocessing
import pickle
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, TypeVar, cast

import gevent
import psutil
from gevent.event import AsyncResult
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
    """A queue is full or too slow, or its worker was lost."""


class FullError(BusyError):
    """A queue has as many jobs as it may, which is its one argument."""


class TooSlowError(BusyError):
    """A job's turn did not come in time."""


class OverdueError(BusyError):
    """A job was stopped at its deadline."""


class ShortQueue:
    """One job at a time, with room for a few to wait."""

    def __init__(self) -> None:
        self.lock = Semaphore()
        self.jobs = 0

    @contextmanager
    def turn(self, crowd: bool = False) -> Iterator[None]:
        """`crowd` is for a job that is small to hold, and that a whole room may ask for at once."""
        if self.jobs > (most := limits.WAITING_CROWD if crowd else limits.WAITING_JOBS):
            raise FullError(most)
        self.jobs += 1
        try:
            if not self.lock.acquire(timeout=limits.WAITING_SECONDS):
                raise TooSlowError
            try:
                yield
            finally:
                self.lock.release()
        finally:
            self.jobs -= 1


class Worker:
    """One process, started when first needed, and the queue for it."""

    def __init__(self) -> None:
        self.queue = ShortQueue()
        self.running: tuple[BaseProcess, Connection] | None = None
        self._under_way: dict[bytes, AsyncResult[Any]] = {}

    def run(self, function: Callable[..., T], *arguments: object, crowd: bool = False) -> T:
        """Call a function in the worker. Equal calls at the same time share one answer."""
        job = pickle.dumps((function, arguments))
        if job in self._under_way:
            return cast(T, self._under_way[job].get())
        result = self._under_way[job] = AsyncResult()
        answer: object = BusyError()
        try:
            with self.queue.turn(crowd):
                answer = gevent.get_hub().threadpool.apply(self._call, (job,))
        except BusyError as refusal:
            answer = refusal
        finally:
            del self._under_way[job]
            if isinstance(answer, Exception):
                result.set_exception(answer)
            else:
                result.set(answer)
        return cast(T, result.get())

    def _call(self, job: bytes) -> object:
        was_running = bool(self.running)
        _, pipe = self.running or self._start()
        try:
            pipe.send_bytes(job)
            if pipe.poll(limits.JOB_SECONDS):
                return pipe.recv()
            failure: BusyError = OverdueError()
        except (EOFError, OSError):
            failure = BusyError()
        self.stop()
        # It may have died while it was idle, so a new one gets the job.
        return self._call(job) if was_running and type(failure) is BusyError else failure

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
