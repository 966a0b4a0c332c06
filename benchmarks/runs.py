"""What a whole game costs the server, watched or played in Chromium, beside an earlier commit.

The commit is the argument. Without one, it is the last release that sent one step at a time.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from playwright.sync_api import Browser, Page, Request, sync_playwright

from benchmarks.harness import HOST, Server, report, running
from simulation.deals import numbered_deal
from simulation.game import Game
from simulation.games import GAMES
from simulation.timeline import play

ONE_STEP_AT_A_TIME = "b78f3c8"
DEALS = [(game, number) for game in GAMES for number in range(7001, 7005)]
WARM_UP = [(game, 7000) for game in GAMES]
#: The pace of Autoplay. The page's clock is moved on by this at each step.
STEP_MS = 1000

Activity = Callable[[Page, str, Game, int], None]


class Cost(NamedTuple):
    milliseconds: float
    requests: int
    kilobytes: float


def wait_for_step(page: Page, step: int) -> None:
    page.locator(f"#table[data-step='{step}']").wait_for(state="attached")


def open_unseen(page: Page, link: str) -> None:
    """Drawing the page would take most of the time, and changes nothing for the server."""
    page.goto(link)
    page.evaluate("document.documentElement.style.display = 'none'")


def watching(page: Page, link: str, game: Game, number: int) -> None:
    open_unseen(page, link)
    for moment in list(play(game.rules, numbered_deal(number)))[1:]:
        page.clock.fast_forward(STEP_MS)
        page.keyboard.press("ArrowRight")
        wait_for_step(page, moment.number)


def playing(page: Page, link: str, game: Game, number: int) -> None:
    open_unseen(page, f"{link}/play?rules=book&again=1")
    page.keyboard.press("Escape")
    for moment in list(play(game.rules, numbered_deal(number)))[:-1]:
        for card in moment.options[0].cards if moment.options else ():
            page.locator(f"button[data-card='{card}']").dispatch_event("click")
        if not moment.options:
            page.clock.fast_forward(STEP_MS)
        wait_for_step(page, moment.number + 1)


def cost_of(
    browser: Browser, server: Server, activity: Activity, deals: list[tuple[Game, int]]
) -> Cost:
    """Count all but the static files, which a browser fetches once for every deal."""
    page = browser.new_page(
        extra_http_headers={"Accept-Encoding": "gzip, deflate"}, reduced_motion="reduce"
    )
    page.clock.install(time=0)
    page.goto(f"http://{HOST}:{server.port}/healthz")
    page.clock.pause_at(1000)
    for game, number in WARM_UP:
        activity(page, f"http://{HOST}:{server.port}/{game.slug}/deal/{number}", game, number)
    sizes: list[int] = []

    def count(request: Request) -> None:
        if "/static/" not in request.url:
            sent = request.sizes()
            sizes.append(sent["responseHeadersSize"] + sent["responseBodySize"])

    page.on("requestfinished", count)
    before = server.cpu_seconds()
    for game, number in deals:
        activity(page, f"http://{HOST}:{server.port}/{game.slug}/deal/{number}", game, number)
    cost = Cost(1000 * (server.cpu_seconds() - before), len(sizes), sum(sizes) / 1000)
    page.close()
    return cost


@contextmanager
def running_commit(commit: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        serve = f'cd {folder} && exec {sys.executable} -m webapp serve --port 0 --db "$0"'
        with running("sh", "-c", serve) as server:
            yield server


def compare(what: str, ours: Cost, theirs: Cost, **targets: float) -> None:
    for name, now, then in zip(Cost._fields, ours, theirs, strict=True):
        least = targets.get(name, 1)
        figure = f"{now:,.0f} against {then:,.0f}, {then / now:.1f} times less"
        report(f"{what}, {name}", figure, then >= least * now, f"at least {least}")


def main() -> None:
    commit = sys.argv[1] if sys.argv[1:] else ONE_STEP_AT_A_TIME
    with sync_playwright() as playwright, running() as server, running_commit(commit) as earlier:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )

        def both(activity: Activity) -> tuple[Cost, Cost]:
            ours, theirs = (cost_of(browser, one, activity, DEALS) for one in (server, earlier))
            return ours, theirs

        compare("Watching new deals", *both(watching), milliseconds=2.5, requests=8, kilobytes=3)
        compare("Watching them again", *both(watching), milliseconds=10)
        compare("Playing new deals", *both(playing))
        compare("Playing them again", *both(playing), milliseconds=4)


if __name__ == "__main__":
    main()
