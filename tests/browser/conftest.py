import shutil

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=20_000)

#: This replaces Playwright's own list.
UNWANTED_FEATURES = [
    *["HttpsUpgrades", "MediaRouter", "OptimizationHints", "PaintHolding", "Translate"],
    # These start processes for a window that nobody sees, and made the tests a quarter slower.
    *["InitialWebUI", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"],
    *["WebUIOmniboxAimPopup", "WebUIOmniboxPopup", "WebUIReloadButton"],
]

#: So that a table that is played does not open with How to play.
KNOWS_THE_GAMES = """try {
    for (const game of ["10-20-30", "shuffling-patience"])
        localStorage[`matches found in ${game}`] ??= 0;
} catch {}"""


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | {
        "executable_path": shutil.which("chromium"),
        "args": [
            "--disable-background-networking",
            "--disable-gpu",
            f"--disable-features={','.join(UNWANTED_FEATURES)}",
            # A name that is not localhost, for a page that is plain http and so not secure.
            "--host-resolver-rules=MAP cards.test 127.0.0.1",
        ],
    }


@pytest.fixture
def new_page(new_context, server):
    """Opens a page in a browser of its own. A script error or a blocked load fails the test."""
    faults = []

    def watch_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(link, size=(1024, 768), at=server, is_new=False, **options):
        viewport = {"width": size[0], "height": size[1]}
        page = new_context(base_url=at.url, viewport=viewport, **options).new_page()
        if not is_new:
            page.context.add_init_script(KNOWS_THE_GAMES)
        page.on("pageerror", faults.append)
        page.on("console", watch_console)
        page.goto(link)
        return page

    yield open_page
    assert not faults
