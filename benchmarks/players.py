"""A crowd plays 10-20-30 at the page's own pace, with free choice, on one deal or on many."""

import gzip
import html
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, repeat
from urllib.parse import parse_qsl, urlsplit

from benchmarks.harness import BARE_SERVER, Server, Visitor, percentile, report, running, seconds
from simulation.deals import numbered_deal
from simulation.games import game_named
from simulation.playing.foresight import best_of, prospects
from simulation.playing.short_wins import with_pars
from simulation.timeline import Moment, play
from webapp.server import raise_open_file_limit
from webapp.tables.taps import write_places

ARRIVING_SECONDS, PLAYING_SECONDS = 20, 30
#: The page's pauses, and the time that a player takes to find a match.
DEAL_SECONDS, AFTER_A_MATCH_SECONDS, FINDING_SECONDS = 0.38, 1, 2


def unzipped(answer: bytes) -> bytes:
    return gzip.decompress(answer) if answer.startswith(b"\x1f\x8b") else answer


def waiting_at(page: str) -> Moment:
    """Replay the last step in an answer, from the link that it carries."""
    link = urlsplit(html.unescape(re.findall(r'name="link" value="(.*?)"', page)[-1]))
    query, (_root, game, _kind, number, _play) = dict(parse_qsl(link.query)), link.path.split("/")
    rules = game_named(game).rule_sets[query["rules"]]
    moments = play(rules, numbered_deal(int(number)), query.get("line", ""))
    return next(islice(moments, int(query.get("step", 0)), None))


def best_match(page: str) -> str:
    """Name the cards of a best match, where an answer ends at a choice."""
    if 'id="options"' not in page:
        return ""
    return write_places(best_of(prospects(waiting_at(page)))[0].places)


def keep_playing(visitor: Visitor, address: str, until: float) -> list[tuple[float, float, int]]:
    """Find every match, and take a best one. Give each move's time, milliseconds and last step."""
    moves, page = [], unzipped(visitor.get(address)).decode()
    while time.perf_counter() < until and "data-outcome" not in page:
        moment, revision = waiting_at(page), re.findall(r'data-revision="(\d+)"', page)[0]
        time.sleep(AFTER_A_MATCH_SECONDS + DEAL_SECONDS * (page.count('id="table"') - 1))
        move = {"move": "self-deal"}
        if moment.options:
            time.sleep(FINDING_SECONDS * random.uniform(0.5, 1.5))
            move = {
                "move": "take",
                "cards": best_match(page) or write_places(moment.options[0].places),
            }
        start = time.perf_counter()
        answer = visitor.post(address, **move, revision=revision, pace="matches")
        took = 1000 * (time.perf_counter() - start)
        assert visitor.status == 200, visitor.status
        page, address = unzipped(answer).decode(), visitor.location
        moves.append((start, took, int(re.findall(r'id="table" data-step="(\d+)"', page)[-1])))
    return moves


def player(
    server: Server, deal: int, until: float, arriving_seconds: float = ARRIVING_SECONDS
) -> list[float]:
    time.sleep(random.random() * arriving_seconds)
    moves = keep_playing(Visitor(server), f"/10-20-30/deal/{deal}/play?rules=free", until)
    return [took for _at, took, _step in moves]


def crowd(what: str, deals: list[int]) -> None:
    with running() as server, running(*BARE_SERVER) as bare, ThreadPoolExecutor(len(deals)) as pool:
        Visitor(server).get("/10-20-30/deal/1/play")
        until = time.perf_counter() + ARRIVING_SECONDS + PLAYING_SECONDS
        played = pool.map(player, repeat(server), deals, repeat(until))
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
    fair = list(with_pars("fair.txt"))
    crowd("1,000 players on one deal", [fair[200]] * 1000)
    crowd("400 players on different deals", fair[:400])


if __name__ == "__main__":
    main()
