"""A browser that blocks cookies and storage, or refuses to open its share sheet."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.acts import control, expect_step, from_menu, post, save_from

BLOCKS_COOKIES = {"profile": {"default_content_setting_values": {"cookies": 2}}}
REFUSES_TO_SHARE = """
navigator.canShare = () => true;
navigator.share = () => Promise.reject(new DOMException("", "%s"));
"""


@pytest.fixture(scope="module")
def strict_browser(browser_type, browser_type_launch_args, server, tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile")
    (profile / "Default").mkdir()
    (profile / "Default" / "Preferences").write_text(json.dumps(BLOCKS_COOKIES))
    with browser_type.launch_persistent_context(
        profile, base_url=server.url, reduced_motion="reduce", **browser_type_launch_args
    ) as context:
        yield context


@pytest.fixture
def strict(strict_browser):
    faults = []
    with strict_browser.new_page() as page:
        page.on("pageerror", faults.append)
        yield page
    assert (faults, strict_browser.cookies()) == ([], [])


def test_a_game_is_played_to_its_end(strict):
    strict.goto("/10-20-30/deal/939/play?rules=book&step=43")
    control(strict.locator("#introduction"), "Play").click()
    expect(strict.get_by_text("blocks cookies")).to_be_visible()
    control(strict.locator("#no-cookies"), "Close").click()
    expect_step(strict, 44)
    for card in strict.locator("[data-at]").all():
        card.press("Enter")
    expect(strict.locator("#table")).to_have_attribute("data-outcome", "win")


def answer_two_puzzles(page):
    for number in (2, 3):
        control(page, "No match").press("Enter")
        page.locator("#next:not([aria-disabled])").press("Enter")
        expect(page.locator("#table")).to_have_attribute("data-question", str(number))


def test_a_round_goes_on(strict):
    strict.goto("/10-20-30/round/5")
    answer_two_puzzles(strict)


@pytest.mark.thorough
def test_so_does_a_classs_round_but_a_number_cannot_be_kept(strict, new_page):
    teacher = new_page("/healthz")
    room = post(teacher, "/class", form={"link": "/10-20-30/deal/1"}).url.partition("#")[0]
    post(teacher, f"{room}/change", form={"game": "10-20-30", "level": "1"})
    strict.goto(room.replace("/class/", "/join/"))
    answer_two_puzzles(strict)
    save_from(teacher, room, "9")
    control(strict, "3").click()
    expect(strict.get_by_text("That needs a cookie")).to_be_visible()


@pytest.mark.parametrize("name", ["Start a class", "Add to my lesson", "中文"])
def test_what_needs_a_cookie_says_so(strict, name):
    strict.goto("/10-20-30/deal/1?step=9")
    control(strict, name).click() if name == "Start a class" else from_menu(strict, name)
    expect(strict.get_by_text("That needs a cookie")).to_be_visible()


@pytest.mark.thorough
def test_the_desk_needs_none(strict):
    strict.goto("/10-20-30/judge")
    strict.locator("textarea").first.fill("1 " * 52)
    strict.locator("#desk button.primary").click()
    expect(strict.locator("#report")).to_be_visible()


@pytest.mark.parametrize(("error", "copies"), [("NotAllowedError", 1), ("AbortError", 0)])
def test_a_refused_share_sheet_copies_and_a_closed_one_does_not(new_page, server, error, copies):
    page = new_page("/healthz")
    page.add_init_script(REFUSES_TO_SHARE % error)
    page.goto(f"http://cards.test:{server.port}/10-20-30/deal/939/play?rules=book&step=44")
    for card in page.locator("[data-at]").all():
        card.press("Enter")
    for button in ("#challenge", "#send-link"):
        page.locator(button).click()
        page.evaluate("new Promise(requestAnimationFrame)")
        expect(page.locator(f"{button}.copied")).to_have_count(copies)
        if button == "#challenge":
            control(page, "Share").click()
