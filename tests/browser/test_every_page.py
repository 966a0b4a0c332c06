import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.acts import broken_words, expect_step, layout_faults, small_text, unreadable_text
from tests.browser.tour import TOURS, playing, practising

PHONES = [(844, 390), (740, 340), (360, 640), (360, 560)]
JARGON = re.compile(
    r"\b(?:UVa|contest|free choice|rule book|line|slip|overflow|hand|"
    r"position|triple|pick-up)s?\b",
    re.IGNORECASE,
)


@pytest.mark.thorough
@pytest.mark.parametrize("tour", TOURS)
def test_axe_finds_no_violation(new_page, tour):
    page, axe = new_page("/healthz", locale="zh-CN", reduced_motion="reduce"), Axe()
    for stop in tour(page):
        page.emulate_media(color_scheme="dark")
        dark = axe.run(page, options={"resultTypes": ["violations"], "runOnly": ["color-contrast"]})
        assert not dark.violations_count, f"{stop}, dark\n{dark.generate_report()}"
        page.emulate_media(color_scheme="light")
        results = axe.run(page, options={"resultTypes": ["violations"]})
        assert not results.violations_count, f"{stop}\n{results.generate_report()}"
        assert layout_faults(page) == [], stop


@pytest.mark.parametrize(
    ("tour", "locale"),
    [*((tour, "en-GB") for tour in TOURS), *((tour, "zh-CN") for tour in (playing, practising))],
)
@pytest.mark.thorough
def test_it_fits_small_phones_either_way_up(new_page, tour, locale):
    page, faults = new_page("/healthz", PHONES[-1], locale=locale, reduced_motion="reduce"), []
    for stop in tour(page):
        assert page.locator("html").get_attribute("lang")[:2] == locale[:2]
        for width, height in PHONES:
            page.set_viewport_size({"width": width, "height": height})
            found = (
                layout_faults(page) + small_text(page) + unreadable_text(page) + broken_words(page)
            )
            faults += [f"{stop} at {width} x {height}: {found}"] * bool(found)
        is_for_programmers = (
            re.search("judge|programmers", page.url) or page.locator("#code").count()
        )
        if locale == "en-GB" and not is_for_programmers:
            assert not JARGON.findall(page.locator("body").inner_text()), stop
    assert not faults, "\n".join(faults)


def test_a_step_is_announced_and_the_focus_stays(new_page):
    page = new_page("/10-20-30/deal/1?step=95")
    live_region = page.query_selector("#sentence[aria-live]")
    before = live_region.inner_text()
    page.locator("#next").focus()
    for step in (96, 97):
        page.keyboard.press("Enter")
        expect_step(page, step)
        expect(page.locator("#next")).to_be_focused()
    # A screen reader speaks only changes within a region that was already there.
    assert live_region.evaluate("region => region.isConnected")
    assert live_region.inner_text() != before
    expect(page.get_by_role("button", name=" of ").first).to_be_visible()
