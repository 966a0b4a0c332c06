"""Costly work runs in other processes, so that it never holds up a visitor's step."""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, cast

import gevent
import psutil
from gevent.event import AsyncResult, Event
from gevent.lock import Semaphore

from simulation import limits
from simulation.messages import InputError
from webapp.store.database import let_others_in

T = TypeVar("T")

ITEMS_BETWEEN_YIELDS = 300
#: Beside a job this long, nobody feels a garbage collection.
_LONG_JOB_SECONDS = 0.5


def letting_others_in(items: Iterable[T], at_once: int = ITEMS_BETWEEN_YIELDS) -> Iterator[T]:
    """Give other visitors a turn now and then, during work too small to send to a worker."""
    for count, item in enumerate(items, 1):
        if count % at_once == 0:
            let_others_in()
        yield item


class BusyError(InputError):
    """The work could not be done just now, and the message says why."""


class ShortQueue:
    """A job or two at a time, with room for a few to wait."""

    def __init__(self, at_once: int = 1) -> None:
        self.lock = Semaphore(at_once)
        self.jobs = 0

    @contextmanager
    def turn(self, most_waiting: int) -> Iterator[None]:
        if self.jobs > most_waiting:
            raise BusyError(
                "The server's queue for this kind of work is full, at its limit of %(limit)d. "
                "Try again in a moment.",
                limit=most_waiting,
            )
        self.jobs += 1
        try:
            if not self.lock.acquire(timeout=limits.WAITING_SECONDS):
                raise BusyError(
                    "That waited %(limit)d seconds for its turn, which is the limit. "
                    "Try again in a moment.",
                    limit=limits.WAITING_SECONDS,
                )
            try:
                yield
            finally:
                self.lock.release()
        finally:
            self.jobs -= 1


class WorkerProcess:
    """One process, started when it is needed and let go when it is idle."""

    def __init__(self) -> None:
        self.running: tuple[ProcessPoolExecutor, psutil.Process] | None = None
        self.queues: list[ShortQueue] = []
        self.in_use = Semaphore()
        self._used_at = 0.0

    @property
    def is_busy(self) -> bool:
        return any(queue.jobs for queue in self.queues)

    def call(self, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
        with self.in_use:
            try:
                return self._call(function, arguments)
            finally:
                self._used_at = time.monotonic()

    def close_if_idle(self) -> None:
        if not self.is_busy and time.monotonic() > self._used_at + limits.IDLE_SECONDS:
            self.close()

    def _call(self, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
        was_running = bool(self.running)
        try:
            pool, _process = self.running or self._start()
            return self._result_of(pool.submit(_do_job, function, arguments))
        except BrokenExecutor as error:
            self.close()
            if not was_running:
                raise BusyError(
                    "The server could not finish that. Try again in a moment."
                ) from error
        # It may have died while it was idle, so a new one gets the job.
        return self._call(function, arguments)

    def _start(self) -> tuple[ProcessPoolExecutor, psutil.Process]:
        # A forked process would inherit the event loop and every open connection.
        pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _become_a_worker)
        self.running = pool, psutil.Process(self._result_of(pool.submit(os.getpid)))
        return self.running

    def _result_of(self, job: Future[T]) -> T:
        is_done, loop = Event(), gevent.get_hub().loop
        job.add_done_callback(lambda _: loop.run_callback_threadsafe(is_done.set))
        if not is_done.wait(limits.JOB_SECONDS):
            self.close()
            raise BusyError(
                "That was stopped after %(limit)d seconds, the limit for one job.",
                limit=limits.JOB_SECONDS,
            )
        return job.result()

    def close(self) -> None:
        running, self.running = self.running, None
        if running:
            with suppress(psutil.Error):
                running[1].kill()
            running[0].shutdown()


class Worker:
    """The queue for one kind of job. The kinds that share a process take turns at it.

    While its own process is in use, a job takes any spare one that is free.
    """

    def __init__(self, process: WorkerProcess, *spares: WorkerProcess) -> None:
        self.process = process
        self._processes = (process, *spares)
        self.queue = ShortQueue(len(self._processes))
        for one in self._processes:
            one.queues.append(self.queue)
        self._under_way: dict[bytes, AsyncResult[Any]] = {}

    def run(self, function: Callable[..., T], *arguments: object, most_waiting: int = 0) -> T:
        """Call a function in the worker. Equal calls at the same time share one answer.

        A whole room may be waiting, unless `most_waiting` allows fewer.
        """
        job = pickle.dumps((function, arguments))
        if job in self._under_way:
            return cast(T, self._under_way[job].get())
        result = self._under_way[job] = AsyncResult()
        try:
            with self.queue.turn(most_waiting or limits.WAITING_SMALL_JOBS):
                result.set(self._first_free().call(function, arguments))
        except Exception as error:
            result.set_exception(error)
        finally:
            del self._under_way[job]
        return cast(T, result.get())

    def _first_free(self) -> WorkerProcess:
        # Any job that is already waiting for a process gets it first.
        gevent.sleep(0)
        while not (free := [one for one in self._processes if one.in_use.ready()]):
            gevent.wait([one.in_use for one in self._processes], count=1)
        return free[0]


def _do_job(function: Callable[..., T], arguments: tuple[object, ...]) -> T:
    """Call a function, and give back the memory that a long search leaves behind."""
    started = time.monotonic()
    result = function(*arguments)
    if time.monotonic() > started + _LONG_JOB_SECONDS:
        gc.collect()
    return result


def _become_a_worker() -> None:
    # A terminal, systemd and Heroku all signal every process. The server ends its own workers.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    with suppress(psutil.AccessDenied):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """Exit once the server has gone. One that is killed cannot stop its workers."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
