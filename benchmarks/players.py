"""A crowd plays 10-20-30 at the page's own pace, with free choice, on one deal or on many."""

import gzip
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

from benchmarks.harness import BARE_SERVER, Server, Visitor, percentile, report, running, seconds
from simulation.deals import numbered_deal
from simulation.games import TEN_TWENTY_THIRTY
from simulation.timeline import Moment, play
from webapp.server import raise_open_file_limit
from webapp.tables.taps import write_places

ARRIVING_SECONDS, PLAYING_SECONDS = 20, 30
#: The page's pauses, and the time that a player takes to find a match.
DEAL_SECONDS, AFTER_A_MATCH_SECONDS, FINDING_SECONDS = 0.38, 1, 2


def unzipped(answer: bytes) -> bytes:
    return gzip.decompress(answer) if answer.startswith(b"\x1f\x8b") else answer


def player(
    server: Server,
    deal: int,
    moments: list[Moment],
    until: float,
    arriving_seconds: float = ARRIVING_SECONDS,
) -> list[float]:
    """Always take the first match, and play on when warned. Give each move's milliseconds."""
    time.sleep(random.random() * arriving_seconds)
    visitor, times = Visitor(server), []
    address = f"/10-20-30/deal/{deal}/play?rules=free"
    page = unzipped(visitor.get(address))
    while time.perf_counter() < until and visitor.status == 200:
        steps = [int(step) for step in re.findall(rb'id="table" data-step="(\d+)"', page)]
        moment, revision = moments[steps[-1]], re.findall(rb'data-revision="(\d+)"', page)[0]
        if moment.ending:
            break
        time.sleep(AFTER_A_MATCH_SECONDS + DEAL_SECONDS * (len(steps) - 1))
        move = {"move": "self-deal"}
        if b'id="play-on"' in page:
            move = {"move": "play-on"}
        elif moment.options:
            time.sleep(FINDING_SECONDS * random.uniform(0.5, 1.5))
            move = {"move": "take", "cards": write_places(moment.options[0].places)}
        start = time.perf_counter()
        page = visitor.post(address, **move, revision=int(revision), at=moment.number, run="true")
        times.append(1000 * (time.perf_counter() - start))
        page, address = unzipped(page), visitor.location
    return times if visitor.status == 200 else [*times, float("inf")]


def crowd(what: str, deals: list[int]) -> None:
    games = {one: list(play(TEN_TWENTY_THIRTY.rules, numbered_deal(one))) for one in set(deals)}
    with running() as server, running(*BARE_SERVER) as bare, ThreadPoolExecutor(len(deals)) as pool:
        Visitor(server).get("/10-20-30/deal/1/play")
        until = time.perf_counter() + ARRIVING_SECONDS + PLAYING_SECONDS
        played = pool.map(player, repeat(server), deals, map(games.get, deals), repeat(until))
        beside, floor = Visitor(bare), []
        while time.perf_counter() < until:
            floor.append(1000 * seconds(lambda: beside.step(1, 1)))
            time.sleep(0.05)
        times = [took for moves in played for took in moves]
        share = server.cpu_seconds() / (ARRIVING_SECONDS + PLAYING_SECONDS)
    slow = percentile(times, 0.99)
    figure = (
        f"{len(times):,} moves, median {percentile(times, 0.5):.0f} ms, p99 {slow:.0f} ms against "
        f"{percentile(floor, 0.99):.0f} ms for the bare route, using {share:.0%} of a core"
    )
    report(what, figure, slow < 100, "p99 under 100 ms")


def main() -> None:
    raise_open_file_limit()
    offered = TEN_TWENTY_THIRTY.offered()
    crowd("1,000 players on one deal", [offered[200]] * 1000)
    crowd("400 players on different deals", [*offered, *range(7001, 7401)][:400])


if __name__ == "__main__":
    main()
