"""A class of 300 real pages, through a tunnel that holds streams back and allows 200 requests."""

import re
import shutil
import time
from collections.abc import Callable

from playwright.sync_api import Page, sync_playwright

from benchmarks.classes import PHONES, start_class
from benchmarks.harness import report, running
from tools.stand_in_tunnel import Tunnel
from webapp.server import raise_open_file_limit

#: Each page notes when it first shows a step, since asking 300 pages takes longer than that does.
NOTES_STEPS = """
window.shownAt = {};
document.addEventListener("htmx:after:swap", () => (shownAt[table.dataset.step] ??= Date.now()));
"""
#: Each name has its own cookies, cache and connections, as each phone has.
OPTIONS = ["--host-resolver-rules=MAP *.cards.test 127.0.0.1", "--process-per-site"]


def seconds_until(is_so: Callable[[], bool], page: Page) -> float:
    start = time.perf_counter()
    while not is_so() and time.perf_counter() < start + 120:
        page.wait_for_timeout(200)
    return time.perf_counter() - start


def main() -> None:
    raise_open_file_limit()
    with running() as server, Tunnel(server.port) as tunnel, sync_playwright() as playwright:
        teacher, code = start_class(server)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OPTIONS)
        phones = []
        for number in range(PHONES):
            # One context has room for only 256 connections.
            if number % 30 == 0:
                context = browser.new_context(viewport={"width": 360, "height": 640})
                context.add_init_script(NOTES_STEPS)
            phones.append(phone := context.new_page())
            phone.emulate_media(reduced_motion="reduce")
            link = f"http://phone{number}.cards.test:{tunnel.server_port}/join/{code}"
            phone.goto(link, wait_until="commit", timeout=120_000)

        def count() -> list[int]:
            teacher.connect(server)  # the last connection may have been idle for too long
            words = teacher.get(f"/class/{code}/count").decode().strip().splitlines()[0]
            return list(map(int, re.findall(r"\d+", words)))

        teacher.headers["Accept-Encoding"] = "identity"
        seconds_until(lambda: count() == [PHONES], phones[0])
        report("Present", f"{count()[0]}", count() == [PHONES], f"all {PHONES}")

        moved_at = time.time()
        teacher.post(f"/class/{code}?step=116&ask=open")
        for phone in phones:
            phone.wait_for_function("() => shownAt[116]", timeout=120_000, polling=200)
        last = max(phone.evaluate("shownAt[116]") for phone in phones) / 1000 - moved_at
        print(f"A step reaches the last in {last:.1f} s, with all the pages drawn by this machine.")

        tunnel.fails_with, before = 404, len(tunnel.refused)
        for phone in phones:
            phone.evaluate("none.click()")
        tunnel.fails_with = None
        took = seconds_until(lambda: count() == [PHONES, PHONES], phones[0])
        figure = f"{count()[1]} are in, {took:.0f} s after the tunnel is back"
        report("Answers given while it is away", figure, count()[1] == PHONES, "none lost")
        print(f"Before that, the tunnel refused {before} requests for being too many.")


if __name__ == "__main__":
    main()
