"""What a step costs the server, and what a visit sends over the wire."""

import secrets
import shutil
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.harness import BARE_SERVER, HOST, Server, Visitor, report, running
from simulation.deals import numbered_deal
from simulation.games import GAMES, TEN_TWENTY_THIRTY, Game
from simulation.timeline import play

ROUNDS = 7
STEPS_PER_ROUND = 1500
STORED_GAMES = 100_000

Steps = Sequence[tuple[int, int]]


def whole_games(game: Game, first_deal: int) -> Steps:
    """Every step of deals that the server has not seen, so nothing is in a cache beforehand."""
    steps: list[tuple[int, int]] = []
    for deal in range(first_deal, first_deal + STEPS_PER_ROUND):
        steps += [(deal, moment.number) for moment in play(game.rules, numbered_deal(deal))]
        if len(steps) >= STEPS_PER_ROUND:
            break
    return steps


def cost(server: Server, steps: Steps, game: Game = TEN_TWENTY_THIRTY) -> float:
    """The server's processor time for a step, in milliseconds."""
    visitor, before = Visitor(server), server.cpu_seconds()
    for deal, step in steps:
        visitor.step(deal, step, game.slug)
    return 1000 * (server.cpu_seconds() - before) / len(steps)


def compare(what: str, pairs: list[tuple[float, float]], most: float) -> None:
    ours, baseline = (median(costs) for costs in zip(*pairs, strict=True))
    figure = f"{ours:.2f} ms against {baseline:.2f} ms, {ours / baseline:.2f} times"
    report(what, figure, ours <= most * baseline, f"at most {most}")


def fill(server: Server) -> None:
    rows = (
        (secrets.token_hex(16), secrets.token_hex(16), time.time()) for _ in range(STORED_GAMES)
    )
    with closing(sqlite3.connect(server.database)) as database, database:
        database.executemany(
            "INSERT INTO games VALUES "
            "(?, ?, '/10-20-30/deal/1', 'book', '', 5, 0, '', 0, 0, 0, 0, 0, ?)",
            rows,
        )


def first_visit_bytes(server: Server) -> int:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        # As on plain http, where a browser offers no better compression.
        page = browser.new_page(extra_http_headers={"Accept-Encoding": "gzip, deflate"})
        page.goto(
            f"http://{HOST}:{server.port}/10-20-30/deal/168?step=117", wait_until="networkidle"
        )
        return int(
            page.evaluate("performance.getEntries().reduce((n, e) => n + (e.transferSize ?? 0), 0)")
        )


def main() -> None:
    with running() as server, running() as full, running(*BARE_SERVER) as bare:
        for game in GAMES:
            rounds = [whole_games(game, 1000 * number + 1) for number in range(ROUNDS)]
            pairs = [(cost(server, steps, game), cost(bare, steps)) for steps in rounds]
            compare(f"A step of {game.slug}, against a bare route", pairs, 3)

        late, early = ([(10164, step)] * STEPS_PER_ROUND for step in (1500, 10))
        pairs = [(cost(server, late), cost(server, early)) for _ in range(ROUNDS)]
        compare("Step 1,500 of deal 10164, against step 10", pairs, 1.5)

        fill(full)
        rounds = [whole_games(TEN_TWENTY_THIRTY, 1000 * n + 50_001) for n in range(ROUNDS)]
        pairs = [(cost(full, steps), cost(server, steps)) for steps in rounds]
        compare("A step with 100,000 stored games, against next to none", pairs, 1.15)

        size = first_visit_bytes(server)
        report("First visit to a game", f"{size / 1000:.1f} KB", size <= 100_000, "at most 100 KB")
        visitor = Visitor(server)
        size = max(
            len(visitor.step(deal, step, game.slug))
            for game in GAMES
            for deal, step in whole_games(game, 165)
        )
        report("Largest step", f"{size / 1000:.2f} KB", size <= 3000, "at most 3 KB")


if __name__ == "__main__":
    main()
