"""The memory of the server and all its processes, as every feature is used and then none is.

It is the sum of their resident sizes, which counts shared libraries once for each process.
"""

import os
import re
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from html import unescape
from pathlib import Path
from unittest.mock import patch

from benchmarks.classes import Audience, class_that_has_done, start_class
from benchmarks.desk import wrong_run
from benchmarks.harness import BARE_SERVER, Server, Visitor, report, running, seconds
from benchmarks.room import HARD_DEAL, HINTED_DEAL, first_decision, move
from simulation import limits
from simulation.games import GAMES, TEN_TWENTY_THIRTY
from webapp.server import raise_open_file_limit

PAGES, FOLLOWERS = 20_000, 1_000
#: What a crawler that ignores robots.txt finds, with a deal's number to be filled in.
KINDS_OF_PAGE = [
    *["deal/{}?step=9", "deal/{}?step=end&code=1", "deal/{}/play", "deal/{}/embed"] * 12,
    *["round/{}", "deal/{}/picture.png?step=30"],
]


def fetch(visitor: Visitor, link: str) -> str:
    page = visitor.get(link)
    assert visitor.status < 400, (link, visitor.status)
    return page.decode(errors="replace")


def crawl(server: Server) -> None:
    visitor = Visitor(server)
    for number in range(PAGES):
        page = KINDS_OF_PAGE[number // 2 % len(KINDS_OF_PAGE)].format(number + 1)
        fetch(visitor, f"/{GAMES[number % 2].slug}/{page}")


def survey(server: Server, link: str) -> None:
    """Go on asking for the next piece, as the page does."""
    visitor = Visitor(server, "identity")
    while found := re.search(r'-after-\d+"[^>]* hx-get="([^"]+)', fetch(visitor, link)):
        link, visitor.headers["HX-Request"] = unescape(found[1]), "true"


def using_everything(server: Server, deals: int) -> Iterator[str]:
    """Use each feature at about the largest size that it allows, and then give its name."""
    crawl(server)
    yield f"a crawl of {PAGES:,} pages"
    for name in ("solve", "hint-cards"):
        move(name, HARD_DEAL, first_decision(HARD_DEAL), Visitor(server))
    yield "the hardest solve and hint"
    for game in GAMES:
        survey(server, f"/{game.slug}/odds?deals={deals}")
        for link in ("find?outcome=win", "show/win", "rules", "deal/10/picture.gif"):
            fetch(Visitor(server), f"/{game.slug}/{link}")
    survey(server, "/10-20-30/odds/free-choice")
    yield "surveys, the finder and animations"
    for link in ("deal/10164", "rules", "round/1"):
        fetch(Visitor(server), f"/export?link=/10-20-30/{link}")
    yield "saved files"
    given, output = wrong_run(
        TEN_TWENTY_THIRTY, TEN_TWENTY_THIRTY.misreadings[0], limits.PASTED_DECKS
    )
    lecturer = Visitor(server)
    lecturer.post("/10-20-30/judge", input=given, output=output)
    fetch(lecturer, lecturer.location.partition("#")[0])
    yield "a wrong output of 2,000 decks"
    teacher, results = class_that_has_done(server, 10)
    for ending in ("", ".csv", ".xlsx"):
        fetch(teacher, results + ending)
    yield "a class's results"
    # Both workers are now at their largest.
    fetch(Visitor(server), "/10-20-30/deal/10164/picture.gif")
    yield "the longest animation"


def everything_at_once(server: Server, deals: int) -> None:
    """Beside a large class: the largest paste, a survey, and a hard search in each worker."""
    _teacher, code = start_class(server)
    audience = Audience(server, f"/join/{code}/events", FOLLOWERS)
    game = TEN_TWENTY_THIRTY
    given, output = wrong_run(game, game.misreadings[1], limits.PASTED_DECKS)
    output = output.ljust(limits.PASTED_BYTES - 1000, "\n")
    lecturer = Visitor(server)

    def paste() -> None:
        lecturer.upload("/10-20-30/judge", input=given, output=output)
        fetch(lecturer, lecturer.location.partition("#")[0])

    def search(name: str) -> None:
        for _ in range(6):
            move(name, HARD_DEAL, first_decision(HARD_DEAL), Visitor(server))

    with ThreadPoolExecutor(4) as pool:
        jobs = [
            pool.submit(paste),
            pool.submit(survey, server, f"/10-20-30/odds?deals={deals}&first=555"),
            pool.submit(search, "solve"),
            pool.submit(search, "hint-cards"),
        ]
        for job in jobs:
            job.result()
    audience.close()


def hint_behind_a_survey(server: Server, deals: int) -> None:
    hint = partial(move, "hint-cards", HINTED_DEAL, first_decision(HINTED_DEAL), Visitor(server))
    hint()
    alone, behind = seconds(hint), []
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(survey, server, f"/10-20-30/odds?deals={deals}&first=77777")
        while not job.done():
            behind.append(seconds(hint))
            time.sleep(0.2)
    figure = f"{max(behind):.2f} s at worst, against {alone:.2f} s alone"
    report("A hint during a survey", figure, max(behind) <= 0.5, "within 0.5 s")


def report_peak(what: str, samples: list[list[float]], most: int) -> None:
    peak = max(samples, key=sum)
    report(what, f"{sum(peak):.0f} MB, in {len(peak)} processes", sum(peak) <= most, f"{most} MB")


def measure(what: str, deals: int, most: int) -> None:
    samples: list[list[float]] = []
    is_done = threading.Event()

    def sample() -> None:
        while not is_done.wait(0.1):
            samples.append(server.megabytes_of_each())

    with running() as server, ThreadPoolExecutor(1) as pool:
        fetch(Visitor(server), "/")
        print(f"{what}, it starts in {server.megabytes():.0f} MB.")
        pool.submit(sample)
        try:
            for feature in using_everything(server, deals):
                sizes = " + ".join(f"{size:.0f}" for size in server.megabytes_of_each())
                print(f"  after {feature}: {sizes} MB", flush=True)
            hint_behind_a_survey(server, deals)
            report_peak(f"{what}, one feature at a time", samples, most)
            everything_at_once(server, deals)
            report_peak(f"{what}, all at once with {FOLLOWERS:,} followers", samples, most)
        finally:
            is_done.set()
        time.sleep(limits.IDLE_SECONDS + 15)
        idle = sum(server.megabytes_of_each())
        print(f"{what}, once idle after all that: {idle:.0f} MB")


if __name__ == "__main__":
    raise_open_file_limit()
    with running(*BARE_SERVER) as bare:
        print(f"A bare Flask server on gevent takes {bare.megabytes():.0f} MB.")
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.dict(os.environ, PYTHONPATH=os.pathsep.join([folder, str(Path.cwd())])),
    ):
        Path(folder, "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
        measure("Without the fast extra", limits.SURVEY_DEALS_WITHOUT_FAST, 400)
    measure("With the fast extra", limits.SURVEY_DEALS, 512)
