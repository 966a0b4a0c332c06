"""What a step costs the server, and what a visit sends over the wire."""

import re
import secrets
import shutil
import sqlite3
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing

from playwright.sync_api import sync_playwright

from benchmarks.harness import BARE_SERVER, HOST, Server, Visitor, report, running
from simulation.deals import numbered_deal
from simulation.game import Game
from simulation.games import GAMES, TEN_TWENTY_THIRTY
from simulation.timeline import play

STEPS, STEPS_PER_TURN = 8_000, 100
STORED_GAMES = 100_000

#: What the links of a first visit buy. The first pattern that fits counts.
PARTS = {
    "the page": r"/deal/168\?step=117",
    "steps fetched ahead": r"/run\?",
    "htmx": r"htmx",
    "styles": r"\.css",
    "cards, icons and the chart": r"\.svg",
    "our scripts": r"",
}

Steps = Sequence[tuple[int, int]]


def whole_games(game: Game, first_deal: int) -> Steps:
    """Every step of deals that the server has not seen, so nothing is in a cache beforehand."""
    steps: list[tuple[int, int]] = []
    for deal in range(first_deal, first_deal + STEPS):
        steps += [(deal, moment.number) for moment in play(game.rules, numbered_deal(deal))]
        if len(steps) >= STEPS:
            break
    return steps


def costs(
    runs: Sequence[tuple[Server, Steps]], game: Game = TEN_TWENTY_THIRTY, first_query: str = ""
) -> list[float]:
    """Each server's processor time for a step, in milliseconds. Short turns even out the noise."""
    visitors = [Visitor(server) for server, _ in runs]
    before = [server.cpu_seconds() for server, _ in runs]
    for start in range(0, len(runs[0][1]), STEPS_PER_TURN):
        for visitor, (_, steps) in zip(visitors, runs, strict=True):
            for deal, step in steps[start : start + STEPS_PER_TURN]:
                visitor.step(deal, step, game.slug, first_query * (visitor is visitors[0]))
    return [
        1000 * (server.cpu_seconds() - was) / len(steps)
        for (server, steps), was in zip(runs, before, strict=True)
    ]


def compare(what: str, pair: list[float], most: float) -> None:
    ours, baseline = pair
    figure = f"{ours:.2f} ms against {baseline:.2f} ms, {ours / baseline:.2f} times"
    report(what, figure, ours <= most * baseline, f"at most {most}")


def fill(server: Server) -> None:
    rows = (
        (secrets.token_hex(16), secrets.token_hex(16), time.time()) for _ in range(STORED_GAMES)
    )
    with closing(sqlite3.connect(server.database)) as database, database:
        database.executemany(
            "INSERT INTO games (id, owner, deal, rule_set, line, step, finished, touched) "
            "VALUES (?, ?, '/10-20-30/deal/1', 'book', '', 5, 0, ?)",
            rows,
        )


def first_visit(server: Server) -> tuple[int, Counter[str]]:
    """Count its requests, and its bytes by the part of the page that they buy."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        # As on plain http, where a browser offers no better compression.
        page = browser.new_page(extra_http_headers={"Accept-Encoding": "gzip, deflate"})
        page.goto(
            f"http://{HOST}:{server.port}/10-20-30/deal/168?step=117", wait_until="networkidle"
        )
        loads = page.evaluate("performance.getEntries().map(e => [e.name, e.transferSize ?? 0])")
    sizes = Counter[str]()
    for link, size in loads:
        sizes[next(part for part, pattern in PARTS.items() if re.search(pattern, link))] += size
    return sum(size > 0 for _, size in loads), sizes


def main() -> None:
    with running() as server, running() as other, running(*BARE_SERVER) as bare:
        # The first steps compile the templates.
        for game in GAMES:
            costs([(each, [(1, 1)]) for each in (server, other, bare)], game)
        late, early = ([(10164, step)] * STEPS for step in (1500, 10))
        compare(
            "Step 1,500 of deal 10164, against step 10",
            costs([(server, late), (other, early)]),
            1.5,
        )

        fill(other)
        steps = whole_games(TEN_TWENTY_THIRTY, 50_001)
        compare(
            "A step with 100,000 stored games, against next to none",
            costs([(other, steps), (server, steps)]),
            1.15,
        )

        for game in GAMES:
            steps = whole_games(game, 1001)
            pair = costs([(server, steps), (bare, steps)], game)
            compare(f"A step of {game.slug}, against a bare route", pair, 4)
            steps = whole_games(game, 2001)
            pair = costs([(server, steps), (other, steps)], game, "&code=1")
            compare(
                f"A step of {game.slug} in the programmer's view, against a plain one", pair, 1.5
            )

        requests, parts = first_visit(server)
        report("Requests of a first visit", str(requests), requests <= 15, "at most 15")
        size = parts.total()
        report("First visit to a game", f"{size / 1000:.1f} KB", size < 50_000, "under 50 KB")
        for part, size in parts.most_common():
            print(f"  {size / 1000:.1f} KB for {part}")
        visitor = Visitor(server)
        size = max(
            len(visitor.step(deal, step, game.slug))
            for game in GAMES
            for deal, step in whole_games(game, 165)
        )
        report("Largest step", f"{size / 1000:.2f} KB", size < 2000, "under 2 KB")


if __name__ == "__main__":
    main()
