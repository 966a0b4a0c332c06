"""Servers to measure, visitors to measure them with, and the report."""

import re
import secrets
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import psutil
from werkzeug.test import encode_multipart

PATIENCE = str(Path(sys.executable).with_name("patience"))
HOST = "127.0.0.1"
_LONGEST_PAUSE_SECONDS = 10
MEGABYTE = 1_000_000


@dataclass
class Server:
    process: psutil.Process
    port: int
    database: Path

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    def megabytes(self) -> float:
        return self.process.memory_info().rss / MEGABYTE

    def megabytes_of_each(self) -> list[float]:
        """The server's own, and then those of the processes that it has started."""
        sizes = [self.megabytes()]
        for child in self.process.children(recursive=True):
            with suppress(psutil.Error):
                sizes.append(child.memory_info().rss / MEGABYTE)
        return sizes


@contextmanager
def running(*command: str, folder: str | None = None) -> Iterator[Server]:
    """The real server unless a command is given, with an empty database unless a folder is."""
    command = command or (PATIENCE, "serve", "--port", "0", "--db")
    with tempfile.TemporaryDirectory() as empty:
        database = Path(folder or empty, "games.db")
        with subprocess.Popen(
            [*command, database], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process:
            try:
                assert process.stdout
                port = int(process.stdout.readline().rpartition(":")[2])
                yield Server(psutil.Process(process.pid), port, database)
            finally:
                process.terminate()


BARE_SERVER = (sys.executable, "-m", "benchmarks.bare")


class Visitor:
    """One browser on one connection."""

    def __init__(self, server: Server, encodings: str = "gzip, deflate") -> None:
        self.connect(server)
        self.ticket = secrets.token_hex(16)
        self.headers = {"Accept-Encoding": encodings, "Accept-Language": "en-GB,en;q=0.9"}
        self.status = 0
        self.location = ""
        self.is_asked_to_wait = False

    def connect(self, server: Server) -> None:
        self.connection = HTTPConnection(HOST, server.port, timeout=120)

    def get(self, link: str) -> bytes:
        """A visitor who never pauses fills the server by himself, and so has to wait at times."""
        body, pause = self.get_once(link), 0.05
        while self.is_asked_to_wait:
            time.sleep(pause)
            # A crowd that asked again at once would keep the server full for ever.
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
            body = self.get_once(link)
        return body

    def get_once(self, link: str) -> bytes:
        self.connection.request("GET", link, headers=self.headers)
        return self._answer()

    def fragment(self, link: str) -> bytes:
        self.connection.request("GET", link, headers=self.headers | {"HX-Request": "true"})
        return self._answer()

    def post(self, link: str, /, **form: object) -> bytes:
        headers = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        body = urlencode({"ticket": self.ticket} | form, doseq=True).encode()
        self.connection.request("POST", link, body, self.headers | headers)
        return self._answer()

    def upload(self, link: str, /, **form: str) -> bytes:
        """Send a form as the judge desk's page does."""
        boundary, body = encode_multipart(form)
        kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        self.connection.request("POST", link, body, self.headers | kind)
        return self._answer()

    def step(self, deal: int, step: int, game: str = "10-20-30", more: str = "") -> bytes:
        body = self.fragment(f"/{game}/deal/{deal}?step={step}{more}")
        assert self.status == 200, self.status
        return body

    def _answer(self) -> bytes:
        response = self.connection.getresponse()
        self.status, self.is_asked_to_wait = response.status, "Refresh" in response.headers
        names = ("Location", "HX-Replace-Url", "HX-Redirect")
        self.location = next(filter(None, map(response.headers.get, names)), "")
        if cookie := re.match("[^;]+", response.headers["Set-Cookie"] or ""):
            self.headers["Cookie"] = cookie[0]
        return response.read()


def step_times(server: Server, seconds: float) -> list[float]:
    """How long each step takes, in milliseconds, for a visitor who goes on stepping."""
    visitor = Visitor(server)
    times: list[float] = []
    end = time.perf_counter() + seconds
    while (start := time.perf_counter()) < end:
        visitor.step(10164, len(times) % 1600)
        times.append(1000 * (time.perf_counter() - start))
        time.sleep(0.01)
    return times


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def report(what: str, figure: str, met: bool, target: str) -> None:
    print(f"{'ok    ' if met else 'MISSED'} {what}: {figure}  [{target}]", flush=True)


def steps_beside(what: str, server: Server, work: Callable[[Visitor], None], people: int) -> None:
    """Report one visitor's steps, first alone and then while others keep asking for some work."""
    Visitor(server).step(10164, 0)
    alone = percentile(step_times(server, 3), 0.99)
    done = threading.Event()

    def keep_asking() -> None:
        visitor = Visitor(server)
        while not done.is_set():
            work(visitor)

    with ThreadPoolExecutor(people) as pool:
        others = [pool.submit(keep_asking) for _ in range(people)]
        try:
            busy = percentile(step_times(server, 10), 0.99)
        finally:
            done.set()
        for other in others:
            other.result()
    figure = f"{busy:.1f} ms, against {alone:.1f} ms alone"
    report(f"p99 of a step beside {what}", figure, busy < 100, "under 100 ms")
