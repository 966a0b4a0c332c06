from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.browser.acts import control, layout_faults
from tests.rounds import answers_to

PHONE = {"size": (360, 560), "has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}


def expect_position(page, position):
    expect(page.locator("#table:not([data-verdict])")).to_have_attribute(
        "data-question", str(position)
    )


@pytest.mark.parametrize("slug", ["10-20-30", "shuffling-patience"])
@pytest.mark.thorough
def test_a_round_by_touch_that_runs_past_midnight(new_page, slug):
    """On the night that the clocks go forward, half a day ahead of UTC."""
    page = new_page("/healthz", timezone_id="Pacific/Auckland", **PHONE)
    page.clock.set_fixed_time(datetime.fromisoformat("2027-09-25T23:58+12:00"))
    page.goto("/")
    page.locator(f"#game-{slug}").get_by_role("link", name="Practise").tap()
    expect(page).to_have_url(f"/{slug}/round/20270925?level=1")
    for position, match in enumerate(answers_to(slug, 20270925), 1):
        expect_position(page, position)
        for target in [f"[data-card='{card}']" for card in match.cards] if match else ["#no-match"]:
            page.locator(target).tap()
        expect(page.locator("#table")).to_have_attribute("data-verdict", "right")
        assert layout_faults(page) == []
        if position == 4:
            page.clock.set_fixed_time(datetime.fromisoformat("2027-09-26T03:30+13:00"))
            page.reload()
        control(page, "Next").tap()
    expect(page.locator("[data-score]")).to_have_attribute("data-score", "10")
    page.goto("/")
    expect(page.locator("#welcome")).to_have_attribute("data-today", "20270926")
    expect(page.locator("#days-in-a-row")).to_have_text("1")
    expect(page.locator("#record .done")).to_have_count(0)


def test_a_round_by_keyboard(new_page):
    page = new_page("/10-20-30/round/3?level=3", reduced_motion="reduce")
    for position, match in enumerate(answers_to("10-20-30", 3, 3), 1):
        expect_position(page, position)
        for target in [f"[data-card='{card}']" for card in match.cards] if match else ["#no-match"]:
            for _ in range(30):
                if page.evaluate("selector => document.activeElement.matches(selector)", target):
                    break
                page.keyboard.press("ArrowDown" if match else "Tab")
            page.keyboard.press("Enter")
        expect(control(page, "Next")).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.locator("#score")).to_be_focused()
    expect(page.locator("#score")).to_contain_text("10 of 10")


def test_a_long_pile_stays_folded_and_clear_of_the_verdict(new_page):
    page = new_page("/10-20-30/round/108?level=3", **PHONE)
    expect(page.locator(".asked .fold")).to_have_text("6 hidden")
    page.locator("#no-match").tap()
    verdict = page.locator(".verdict").bounding_box()
    expect(page.locator(".asked .fold")).to_have_text("6 hidden")
    pile = page.locator(".asked").bounding_box()
    assert pile["y"] + pile["height"] <= verdict["y"]
