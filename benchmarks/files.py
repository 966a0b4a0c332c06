"""What a saved file costs to make, to keep and to open."""

import shutil
import tempfile
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.harness import HOST, Visitor, report, running, seconds, steps_beside
from simulation.deals import numbered_deal
from simulation.games import TEN_TWENTY_THIRTY
from simulation.timeline import play

#: A win or a loss has one step more than a multiple of four.
STEPS, TRIES = 201, 7
TOO_LONG = 68513391
READY = "performance.getEntriesByType('navigation')[0].loadEventEnd"


def deals_of(steps: int) -> list[int]:
    found = (
        n
        for n in count(1)
        if len(list(play(TEN_TWENTY_THIRTY.rules, numbered_deal(n)))) == steps + 1
    )
    return [next(found) for _ in range(2 * TRIES)]


def every_step(visitor: Visitor, deal: int) -> None:
    for step in range(1, STEPS + 1):
        visitor.step(deal, step)


def opening_times(links: list[str]) -> list[float]:
    """In milliseconds, each in a browser that has nothing cached."""
    times: dict[str, list[float]] = {link: [] for link in links}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        for link in links * TRIES:
            page = browser.new_page()
            page.goto(link)
            times[link].append(page.wait_for_function(READY).json_value())
            page.context.close()
    return list(map(median, times.values()))


def main() -> None:
    with running() as server, tempfile.TemporaryDirectory() as folder:
        visitor, deals = Visitor(server), deals_of(STEPS)
        plain, link = Visitor(server, "identity"), f"/10-20-30/deal/{deals[0]}"
        file = Path(folder, "file.html")
        size = file.write_bytes(plain.get(f"/export?link={link}"))
        report(f"A deal of {STEPS} steps", f"{size / 1000:.0f} KB", size < 500_000, "under 500 KB")

        pairs = [
            (
                seconds(partial(visitor.get, f"/export?link=/10-20-30/deal/{one}")),
                seconds(partial(every_step, visitor, other)),
            )
            for one, other in zip(deals[:TRIES], deals[TRIES:], strict=True)
        ]
        making, stepping = map(median, zip(*pairs, strict=True))
        figure = f"{making:.2f} s against {stepping:.2f} s for its steps"
        report("Making it", figure, making <= 1.5 * stepping, "at most 1.5 times")

        saved, served = opening_times([file.as_uri(), f"http://{HOST}:{server.port}{link}"])
        figure = f"{saved:.0f} ms against {served:.0f} ms for the site's page"
        report("Opening it", figure, saved <= served, "as fast")

        refusal = seconds(partial(visitor.get, f"/export?link=/10-20-30/deal/{TOO_LONG}"))
        figure = f"{1000 * refusal:.0f} ms, status {visitor.status}"
        report("A deal past the limit", figure, visitor.status == 400 and refusal < making, "quick")

        def save(other: Visitor) -> None:
            other.get("/export?link=/10-20-30/deal/10164")

        steps_beside("four people saving 1,700 steps", server, save, 4)


if __name__ == "__main__":
    main()
