"""How long a press takes to show in a browser, as the network gets slower."""

import shutil
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import HOST, Server, percentile, report, running

DELAYS = (0, 150, 400)
PRESSES, PRESS_MS = 24, 500

#: Each wait runs from the press, or from when a timer was due, to the frame that shows the step.
PRESS = """async ([id, presses, interval]) => {
    const waits = [], pressed = [], wait = (ms) => new Promise((go) => setTimeout(go, ms));
    stage.addEventListener("htmx:after:swap", () => {
        const [at, isOpen] = pressed.shift();
        requestAnimationFrame(() => setTimeout(() => isOpen || waits.push(performance.now() - at)));
    });
    for (let press = 0; press < presses; press++) {
        const isOpen = id === "next" && "afterAnswer" in controls.dataset;
        pressed.push([performance.now(), isOpen]);
        document.getElementById(id).click();
        await wait(interval);
    }
    while (pressed.length) await wait(interval);
    return waits;
}"""
BY_ITSELF = """([id, steps]) => new Promise((done) => {
    const times = [];
    stage.addEventListener("htmx:after:swap", () => {
        if (times.push(performance.now()) > steps) done(times.slice(1).map((t, i) => t - times[i]));
    });
    if (id) {
        speed.selectedOptions[0].value = 500;
        document.getElementById(id).click();
    }
})"""
FETCHED = """() => performance.getEntriesByType("resource")
    .filter((entry) => entry.initiatorType === "fetch").map((entry) => entry.transferSize)"""


class Case(NamedTuple):
    name: str
    link: str
    script: str
    arguments: tuple[object, ...]
    steps: int = PRESSES


def pressing(name: str, link: str, control: str) -> Case:
    return Case(name, link, PRESS, (control, PRESSES, PRESS_MS))


CASES = (
    pressing("Next", "/10-20-30/deal/168?step=40", "next"),
    Case("Next, at a held key's pace", "/10-20-30/deal/168", PRESS, ("next", 120, 33), 120),
    pressing("Back", "/10-20-30/deal/168?step=80", "back"),
    pressing("Next in Shuffling Patience", "/shuffling-patience/deal/33?step=4", "next"),
    pressing("Next in an embed", "/10-20-30/deal/168/embed?step=40", "next"),
    # The press that asks for an open question's answer must wait for it, and is left out.
    pressing("Next in a lesson", "/10-20-30/rules", "next"),
    pressing("Back in a lesson", "/10-20-30/rules/draw?step=end", "back"),
    Case("Autoplay, step to step", "/10-20-30/deal/168", BY_ITSELF, ("autoplay", PRESSES)),
    Case("A game that deals itself", "/10-20-30/deal/1/play", BY_ITSELF, ("", 10), 11),
)


def opened(browser: Browser, server: Server, link: str, delay: int) -> Page:
    page = browser.new_page(viewport={"width": 390, "height": 720})
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", unlimited | {"latency": delay})
    page.goto(f"http://{HOST}:{server.port}{link}")
    page.keyboard.press("Escape")  # closes How to play
    page.wait_for_timeout(0 if "play" in link else 1500)
    page.evaluate("performance.clearResourceTimings()")
    return page


def main() -> None:
    with running() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        for case in CASES:
            waits = {}
            for delay in DELAYS:
                page = opened(browser, server, case.link, delay)
                waits[delay] = page.evaluate(case.script, list(case.arguments))
                sizes = page.evaluate(FETCHED)
                page.context.close()
            times = ", ".join(
                f"{median(w):.0f} ms at {delay} (p90 {percentile(w, 0.9):.0f})"
                for delay, w in waits.items()
            )
            cost = f"{len(sizes) / case.steps:.2f} requests, {sum(sizes) / case.steps:.0f} bytes"
            is_met = max(map(median, waits.values())) <= 1.5 * median(waits[0])
            report(case.name, f"{times}; {cost} a step", is_met, "at most 1.5 times")


if __name__ == "__main__":
    main()
