"""Twice as many people arrive as the server can carry, while a class and some games go on."""

import html
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from urllib.parse import quote

from benchmarks.classes import Audience, start_class
from benchmarks.harness import BARE_SERVER, Server, Visitor, percentile, report, running, seconds
from benchmarks.players import player, unzipped
from simulation.games import TEN_TWENTY_THIRTY
from webapp.server import raise_open_file_limit

#: The first step and the length of each run that a page fetches, and the pace of Autoplay.
RUNS, SECONDS_PER_STEP = ((1, 8), (9, 32), (41, 32)), 0.5
SECONDS_PER_STEP_OF_A_CLASS = 0.25
#: The first is short enough that the server does not yet count itself as full.
CAPACITY_SECONDS, SETTLING_SECONDS, RUSH_SECONDS = 2.5, 20, 60
STUDENTS, PLAYERS = 30, 20


@dataclass
class Rush:
    server: Server
    ends_at: float
    #: When each run was answered, and its steps.
    served: list[tuple[float, int]] = field(default_factory=list)
    #: The milliseconds that each run took to come, and each refusal.
    runs: list[float] = field(default_factory=list)
    refusals: list[float] = field(default_factory=list)

    def visit(self, deal: int, pause: float) -> None:
        """Open a deal, trying again as the waiting page does, and watch it."""
        visitor, link = Visitor(self.server), f"/10-20-30/deal/{deal}"
        while (start := time.perf_counter()) < self.ends_at:
            page = visitor.get_once(link)
            if not visitor.is_asked_to_wait:
                self._watch(visitor, link, unzipped(page).decode(), pause)
                return
            self.refusals.append(1000 * (time.perf_counter() - start))
            time.sleep(min(random.uniform(5, 15), max(0, self.ends_at - start)))

    def _watch(self, visitor: Visitor, link: str, page: str, pause: float) -> None:
        runs = html.unescape(re.findall(r'data-runs="(.*?)"', page)[0])
        for first, length in RUNS:
            asked = f"{runs}&following=next&steps={length}&link={quote(f'{link}?step={first}')}"
            start = time.perf_counter()
            steps = unzipped(visitor.fragment(asked)).count(b'id="table"')
            self.served.append((now := time.perf_counter(), steps))
            self.runs.append(1000 * (now - start))
            if now + pause * length > self.ends_at:
                return
            time.sleep(pause * length)


def capacity() -> tuple[float, float]:
    """The steps and the visits a second that one visitor gets, when he never pauses."""
    with running() as server:
        Rush(server, time.perf_counter() + 1).visit(1, pause=0)
        time.sleep(3)
        rush, deals = Rush(server, time.perf_counter() + CAPACITY_SECONDS), count(2)
        while time.perf_counter() < rush.ends_at:
            rush.visit(next(deals), pause=0)
    steps = sum(steps for _at, steps in rush.served)
    return steps / CAPACITY_SECONDS, (next(deals) - 2) / CAPACITY_SECONDS


def class_steps(server: Server, until: float) -> list[float]:
    """The milliseconds that each of a teacher's steps takes to reach her last student."""
    teacher, code = start_class(server)
    students = Audience(server, f"/join/{code}/events", STUDENTS)
    times: list[float] = []

    def show(step: int) -> None:
        teacher.post(f"/class/{code}?step={step}")
        students.wait_for(rf"data-step=\"{step}\"".encode())

    while time.perf_counter() < until:
        times.append(1000 * seconds(lambda: show(len(times) % 80 + 1)))
        time.sleep(SECONDS_PER_STEP_OF_A_CLASS)
    students.close()
    return times


def bare_steps(bare: Server, until: float) -> list[float]:
    visitor, times = Visitor(bare), []
    while time.perf_counter() < until:
        times.append(1000 * seconds(lambda: visitor.step(1, 1)))
        time.sleep(0.05)
    return times


def main() -> None:
    raise_open_file_limit()
    most_steps, most_visits = capacity()
    arrivals = int(2 * most_visits * RUSH_SECONDS)
    deals = TEN_TWENTY_THIRTY.offered()[:PLAYERS]
    with running() as server, running(*BARE_SERVER) as bare, ThreadPoolExecutor(3000) as pool:
        start = time.perf_counter() + 3
        rush = Rush(server, start + RUSH_SECONDS)
        playing = [
            pool.submit(player, server, deal, rush.ends_at, arriving_seconds=1) for deal in deals
        ]
        teaching = pool.submit(class_steps, server, rush.ends_at)
        floor, visits = pool.submit(bare_steps, bare, rush.ends_at), []
        for number in range(arrivals):
            time.sleep(max(0, start + RUSH_SECONDS * number / arrivals - time.perf_counter()))
            visits.append(pool.submit(rush.visit, 5_000 + number, SECONDS_PER_STEP))
        for visit in visits:
            visit.result()
        waits = {
            "A class's step": teaching.result(),
            "A move of a game in progress": [took for one in playing for took in one.result()],
            f"The waiting page, {len(rush.refusals):,} times": rush.refusals or [0],
            "The bare route": floor.result(),
        }
    steps = sum(n for at, n in rush.served if start + SETTLING_SECONDS < at < rush.ends_at)
    rate = steps / (RUSH_SECONDS - SETTLING_SECONDS)
    figure = f"{rate:.0f}, against a capacity of {most_steps:.0f} with nothing else to do"
    report("Watchers' steps a second", figure, rate > 0.7 * most_steps, "70% of that")
    slow, lead = percentile(rush.runs, 0.99) / 1000, RUNS[0][1] * SECONDS_PER_STEP
    figure = f"median {percentile(rush.runs, 0.5) / 1000:.2f} s, p99 {slow:.2f} s"
    report("A watcher's run", figure, slow < lead, f"under the {lead:.0f} s that he has in hand")
    for what, times in waits.items():
        slow = percentile(times, 0.99)
        figure = f"median {percentile(times, 0.5):.0f} ms, p99 {slow:.0f} ms"
        report(what, figure, slow < 250, "p99 under 250 ms")


if __name__ == "__main__":
    main()
