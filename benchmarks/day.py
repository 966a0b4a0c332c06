"""How long a day's game of 10-20-30 takes with Just the choices, and how many taps and requests."""

import re
import shutil
import time
from datetime import timedelta
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.harness import HOST, Server, Visitor, report, running
from benchmarks.players import best_match, unzipped
from simulation.playing.short_wins import DAYS, FAIR_FROM
from webapp.rounds.days import round_number_of

#: The page's pauses, and the time that a player is taken to think over a choice.
DEAL_SECONDS, MATCH_SECONDS, THINKING_SECONDS = 0.12, 0.56, 2
FAIR_DAYS = [round_number_of(FAIR_FROM + timedelta(day)) for day in range(DAYS)]


def by_requests(server: Server, day: int) -> tuple[float, int, int]:
    """Give the seconds, the taps and the requests of one who always takes a best match."""
    visitor, seconds, taps, requests = Visitor(server), 0.0, 0, 0
    visitor.get(f"/10-20-30/daily/{day}")
    address = visitor.location
    page = unzipped(visitor.get(address)).decode()
    while "data-outcome" not in page:
        cards = best_match(page)
        move = {"move": "take", "cards": cards} if cards else {"move": "self-deal"}
        revision = re.findall(r'data-revision="(\d+)"', page)[0]
        page = unzipped(visitor.post(address, **move, revision=revision, pace="choices")).decode()
        address, taps, requests = visitor.location, taps + bool(cards), requests + 1
        matches = page.count('class="total"')
        seconds += MATCH_SECONDS * matches + DEAL_SECONDS * (page.count('id="table"') - matches)
        assert visitor.status == 200, visitor.status
    return seconds + THINKING_SECONDS * taps, taps, requests


def in_chromium(browser: Browser, server: Server, day: int) -> float:
    page = browser.new_page(viewport={"width": 390, "height": 720})
    page.goto(f"http://{HOST}:{server.port}/10-20-30/daily/{day}")
    page.keyboard.press("Escape")
    start = time.perf_counter()
    while (found := page.wait_for_selector("#options, .final")) and found.get_attribute("id"):
        time.sleep(THINKING_SECONDS)
        option = page.locator(f"[data-cards='{best_match(page.content())}']")
        name = option.get_attribute("id")
        option.click()
        page.locator(f"#{name}").wait_for(state="detached")
    took = time.perf_counter() - start
    page.close()
    return took


def main() -> None:
    with running() as server, sync_playwright() as playwright:
        games = [by_requests(server, day) for day in FAIR_DAYS]
        limits = {"Seconds": 60, "Taps": 10, "Requests": 15}
        for (name, most), counts in zip(limits.items(), zip(*games, strict=True), strict=True):
            over = sum(count > most for count in counts)
            figure = f"median {median(counts):.0f}, most {max(counts):.0f}, {over} days over"
            report(f"{name}, on {DAYS} days", figure, median(counts) <= most, f"at most {most}")
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        took = in_chromium(browser, server, FAIR_DAYS[0])
        figure = f"{took:.0f} s, against {games[0][0]:.0f} s by the count"
        report("The first day, in Chromium", figure, took < 60, "under a minute")


if __name__ == "__main__":
    main()
