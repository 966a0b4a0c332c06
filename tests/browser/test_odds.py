import pytest
from playwright.sync_api import expect

from tests.browser.acts import control, expect_step


@pytest.mark.thorough
def test_a_run_settles_on_the_known_figures_and_a_bar_opens_the_table(new_page):
    page = new_page("/shuffling-patience/odds")
    page.get_by_label("Deals to play").fill("20 000")
    control(page, "Run").click()
    expect(page.locator(".estimate.overflow")).to_contain_text("288 deals")
    expect(control(page, "Stop")).to_have_count(0)
    assert "/odds?deals=20000" in page.url
    page.locator(".chart a").last.click()
    expect_step(page, 0)
    assert page.url.endswith("/deal/93")


def test_a_run_can_be_read_as_it_goes_and_stopped(new_page):
    page = new_page("/10-20-30/odds?deals=10000000&first=77")
    page.get_by_text("The figures as a table").click()
    done = page.locator("#shares").get_attribute("data-done")
    expect(page.locator("#shares")).not_to_have_attribute("data-done", done)
    expect(page.get_by_role("table")).to_be_visible()
    control(page, "Stop").click()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert 100 < int(page.locator("#shares").get_attribute("data-done")) < 10_000_000


@pytest.mark.thorough
def test_a_run_goes_on_with_no_script(new_page):
    page = new_page("/shuffling-patience/odds?deals=250&first=9", java_script_enabled=False)
    expect(page.locator("#shares")).to_have_attribute("data-done", "250")


def test_the_finder_shows_that_it_is_working(new_page):
    page = new_page("/10-20-30/find")
    # This leaves the browser on the page, as a slow answer does.
    page.route("**/find?*", lambda route: route.fulfill(status=204))
    control(page, "Find").click(no_wait_after=True)
    expect(page.get_by_text("Working on it")).to_be_visible()
