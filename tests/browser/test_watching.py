import re

import pytest
from playwright.sync_api import expect

from tests.browser.acts import (
    control,
    expect_step,
    set_speed,
    set_view,
    step_shown,
    unfold,
    wait_for_step_past,
    wait_until_idle,
)

DEAL = "/10-20-30/deal/1"


def test_each_button_moves_the_table_and_the_address(new_page):
    page = new_page(DEAL)
    moves = [("Next", 1), ("Next match", 16), ("Back", 15), ("End", 97), ("Start", 0)]
    for name, step in moves:
        control(page, name).click()
        expect_step(page, step)
        expect(page).to_have_url(f"{DEAL}?step={step}")


def test_keys_and_clickers(new_page):
    page = new_page(DEAL)
    keys = [("ArrowRight", 1), ("PageDown", 2), ("ArrowLeft", 1), ("PageUp", 0), ("End", 97)]
    for key, step in [*keys, ("Home", 0)]:
        page.keyboard.press(key)
        expect_step(page, step)
    page.keyboard.press("Space")
    expect(control(page, "Pause")).to_be_visible()
    page.keyboard.press("Space")
    expect(control(page, "Autoplay")).to_be_visible()


def test_the_scrubber_and_the_log(new_page):
    page = new_page(DEAL)
    page.get_by_role("slider").fill("40")
    expect_step(page, 40)
    page.keyboard.press("PageDown")
    expect(page.get_by_role("slider")).to_have_value("41")
    page.get_by_title("Log of steps").click()
    page.get_by_role("link", name="16 Last three").click()
    expect_step(page, 16)
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_next_and_back_need_no_script(new_page):
    page = new_page(DEAL, java_script_enabled=False)
    for name, step in [("Next", 1), ("Next", 2), ("Back", 1)]:
        control(page, name).click()
        expect_step(page, step)


def test_five_quick_presses_move_five_steps(new_page):
    page = new_page("/healthz")
    page.route("**/run?*", lambda route: None)
    page.goto(DEAL)
    control(page, "Next").click(click_count=5)
    assert step_shown(page) < 5
    page.unroute("**/run?*")
    expect_step(page, 5)
    wait_until_idle(page)
    assert step_shown(page) == 5


@pytest.mark.parametrize("link", [DEAL + "?step=5", DEAL + "/embed?step=5"])
@pytest.mark.parametrize(("name", "steps"), [("Back", [4]), ("Next", [6, 7])])
@pytest.mark.thorough
def test_the_steps_on_either_side_need_no_wait(new_page, link, name, steps):
    page = new_page(link)
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    for step in steps:
        control(page, name).click()
        expect_step(page, step)


def test_fetching_ahead_stores_nothing_and_the_place_shown_is_kept(new_page):
    page = new_page(DEAL)
    page.wait_for_load_state("networkidle")
    assert "Go on watching" not in page.request.get("/").text()
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        control(page, "Next").click()
    assert '/deal/1?step=1"' in page.request.get("/").text()
    for step in (2, 3):
        control(page, "Next").click()
        expect_step(page, step)
    assert '/deal/1?step=1"' in page.request.get("/").text()
    page.locator(".bar a[href='/']").click()
    expect(page.locator(".unfinished a[href$='step=3']")).to_be_visible()


def test_a_whole_deal_takes_a_few_requests(new_page):
    page, asked = new_page("/10-20-30/deal/10"), []
    page.on("request", lambda request: request.resource_type == "fetch" and asked.append(request))
    for step in range(1, 182):
        page.keyboard.press("ArrowRight")
        expect_step(page, step)
    assert 0 < len(asked) <= 181 // 16


def test_nothing_is_fetched_past_an_open_question(new_page):
    page, runs = new_page("/healthz"), []
    page.on("response", lambda answer: "/run?" in answer.url and runs.append(answer))
    page.goto("/10-20-30/rules/priority", wait_until="networkidle")
    assert runs == []
    page.goto("/10-20-30/rules/last-three?step=24", wait_until="networkidle")
    sent = "".join(run.text() for run in runs)
    assert re.findall(r'<template data-link="[^"]*/(priority[^"]*)', sent) == ["priority?step=26"]


def test_reloading_or_leaving_and_coming_back_keeps_the_position(new_page):
    page = new_page(DEAL)
    control(page, "Next match").click()
    expect_step(page, 16)
    page.reload()
    expect_step(page, 16)
    control(page, "Next").click()
    expect_step(page, 17)
    page.goto("/10-20-30/rules")
    page.go_back()
    expect_step(page, 17)
    expect(control(page, "Share")).to_be_visible()


def test_a_duplicated_or_restored_tab_is_a_whole_page(new_page):
    page = new_page(DEAL)
    control(page, "Next").click()
    expect_step(page, 1)
    address = page.url
    with page.context.expect_page() as opened:
        page.evaluate("window.open(location.href)")
    page.close()
    restored = page.context.new_page()
    restored.goto(address)
    for tab in (opened.value, restored):
        expect_step(tab, 1)
        expect(control(tab, "Share")).to_be_visible()


@pytest.mark.thorough
def test_tabs_and_other_browsers_do_not_disturb_a_game(new_page):
    page = new_page(DEAL)
    control(page, "Next").click()
    expect_step(page, 1)
    tab = page.context.new_page()
    tab.goto("/10-20-30/deal/2?step=30")
    other = new_page(page.url)
    expect_step(other, 1)
    for elsewhere, step in ((tab, 31), (other, 2)):
        control(elsewhere, "Next").click()
        expect_step(elsewhere, step)
    page.reload()
    expect_step(page, 1)
    page.goto("/")
    page.get_by_role("link", name="Deal 1 Go on watching").click()
    expect_step(page, 1)


@pytest.mark.thorough
def test_one_browser_back_leaves_after_60_steps_of_autoplay(new_page):
    page = new_page("/", reduced_motion="reduce")
    page.goto("/10-20-30/deal/10164")
    page.evaluate("speed.selectedOptions[0].value = 1")
    control(page, "Autoplay").click()
    wait_for_step_past(page, 60)
    page.go_back()
    expect(page).to_have_url("/")
    page.go_forward()
    assert step_shown(page) > 60
    expect(control(page, "Share")).to_be_visible()


def test_autoplay_stops_at_the_end(new_page):
    page = new_page("/shuffling-patience/deal/93?step=21")
    set_speed(page, "Fastest")
    control(page, "Autoplay").click()
    expect(page.locator("#table")).to_have_attribute("data-outcome", "overflow")
    expect(control(page, "Autoplay")).to_be_visible()


def test_pause_stops_within_a_step_on_a_slow_network(new_page):
    page = new_page(DEAL)
    page.clock.install()
    set_speed(page, "Fastest")
    page.route("**/deal/*", lambda route: None)
    control(page, "Autoplay").click()
    for _ in range(5):
        page.clock.run_for(600)
    control(page, "Pause").click()
    paused_at = step_shown(page)
    page.unroute("**/deal/*")
    page.clock.run_for(3000)
    wait_until_idle(page)
    assert step_shown(page) <= paused_at + 1


@pytest.mark.thorough
def test_the_page_waits_for_a_server_that_is_restarted(new_page, own_server):
    page = new_page(DEAL + "?step=7", at=own_server)
    control(page, "Next").click()
    expect_step(page, 8)
    own_server.kill()
    # The next steps may have been fetched already, and this one is too far off.
    page.get_by_role("slider").fill("90")
    expect(page.get_by_text("cannot be reached")).to_be_visible()
    own_server.start()
    expect_step(page, 90)
    expect(page.get_by_text("cannot be reached")).to_be_hidden()
    with page.expect_response(lambda answer: answer.url.endswith("?step=90")):
        page.evaluate("dispatchEvent(new Event('pagehide'))")
    page.goto("/")
    page.get_by_role("link", name="Go on watching").click()
    expect_step(page, 90)


@pytest.mark.thorough
def test_new_deals_differ_from_one_start_to_the_next(new_page, own_server):
    def new_deals():
        page = new_page("/10-20-30/new", at=own_server)
        first = page.url
        control(page, "New deal").click()
        return first, page.url

    before = new_deals()
    own_server.kill()
    own_server.start()
    assert new_deals() != before


def test_the_link_can_be_copied_on_plain_http(new_page, server):
    page = new_page(f"http://cards.test:{server.port}{DEAL}?step=3")
    assert page.evaluate("isSecureContext") is False
    control(page, "Next").click()
    expect_step(page, 4)
    control(page, "Share").click()
    control(page, "Copy").first.click()
    expect(control(page, "Copied")).to_be_visible()
    page.goto("/")
    page.locator("#more summary").click()
    field = page.get_by_label("Deal number").first
    field.press("ControlOrMeta+v")
    expect(field).to_have_value(re.compile(r"^http://.*/10-20-30/deal/1\?step=4$"))


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 5), ("reduce", 0)])
def test_cards_travel_unless_motion_is_reduced(new_page, motion, flights):
    page = new_page(DEAL + "?step=14", reduced_motion=motion)
    page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.flights = 0;
            Element.prototype.animate = function (...options) {
                flights++;
                return animate.apply(this, options);
            };
        }"""
    )
    control(page, "Next").click(click_count=3)
    expect_step(page, 17)
    wait_until_idle(page)
    assert page.evaluate("flights") == flights


def test_nothing_is_loaded_from_another_host(new_page, server):
    loaded = new_page(DEAL).evaluate("performance.getEntriesByType('resource').map(r => r.name)")
    assert any(url.endswith("htmx.min.js") for url in loaded)
    assert all(url.startswith(server.url) for url in loaded)


def test_the_table_never_depends_on_the_address(new_page):
    page = new_page(DEAL)
    page.evaluate("() => { history.replaceState = () => { throw new DOMException('Too many'); }; }")
    control(page, "Next").click(click_count=3)
    expect_step(page, 3)
    page.evaluate("delete history.replaceState")
    expect(page).to_have_url(f"{DEAL}?step=3")


def hold_steps(page):
    page.route("**/deal/1?*", lambda route: None)
    control(page, "Next match").click()


def test_share_waits_for_a_step_that_is_on_its_way_and_the_wait_is_shown(new_page):
    page = new_page(DEAL)
    hold_steps(page)
    control(page, "Share").click()
    expect(page.get_by_text("Working on it")).to_be_visible()
    page.unroute("**/deal/1?*")
    expect(page.locator("#share-link")).to_have_value(re.compile(r"step=16$"))
    expect(page.get_by_text("Working on it")).to_be_hidden()


def test_so_does_a_link_beside_the_table(new_page):
    page = new_page(DEAL + "?step=14")
    hold_steps(page)
    control(page, "Play this deal").click()
    page.unroute("**/deal/1?*")
    expect(page).to_have_url(re.compile(r"/play\?.*step=16"))


def test_an_embed_opens_at_the_step_that_it_shows(new_page):
    page = new_page(DEAL + "/embed?step=3")
    control(page, "Next").click()
    expect(control(page, "Open in Patience Table")).to_have_attribute("href", DEAL + "?step=4")


def test_the_chart_is_fetched_once(new_page):
    page = new_page(DEAL)
    control(page, "Next").click(click_count=3)
    expect_step(page, 3)
    loaded = page.evaluate("performance.getEntriesByType('resource').map(r => r.name)")
    assert sum(url.endswith("chart.svg") for url in loaded) == 1


def test_a_browser_that_is_too_old_is_told_so(new_page):
    def without_container_queries(route):
        styles = route.fetch().text().replace("container-type", "unheard-of")
        route.fulfill(body=styles, content_type="text/css")

    page = new_page(DEAL)
    expect(page.get_by_text("too old")).to_be_hidden()
    page.route("**/*.css", without_container_queries)
    page.reload()
    expect(page.get_by_text("too old")).to_be_in_viewport()


def test_the_picture_can_be_copied_and_on_plain_http_saved(new_page, server):
    page = new_page(DEAL + "?step=16", permissions=["clipboard-read", "clipboard-write"])
    control(page, "Share").click()
    unfold(page, "Picture")
    control(page, "Copy picture").click()
    expect(page.locator("#copy-picture")).to_have_class(re.compile("copied"))
    assert page.evaluate("navigator.clipboard.read().then(([item]) => item.types)") == ["image/png"]
    page.goto(f"http://cards.test:{server.port}{DEAL}?step=16")
    control(page, "Share").click()
    unfold(page, "Picture")
    with page.expect_download() as saved:
        control(page, "Save picture").click()
    assert saved.value.suggested_filename == "10-20-30-1-16.png"
    expect(control(page, "Copy picture")).to_be_hidden()


def test_a_match_is_lit_before_its_covering_cards_set_off(new_page):
    page = new_page("/shuffling-patience/deal/10?step=13")
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    control(page, "Next").click()
    expect_step(page, 14)
    covers = page.locator(".has-match > .top > .card")
    assert [one.is_visible() for one in covers.all()] == [False, False]
    assert page.locator("[data-highlight]:visible, .total:visible").count() == 3
    page.evaluate("document.getAnimations().forEach((one) => one.finish())")
    assert [one.is_visible() for one in covers.all()] == [True, True]


def test_the_rest_of_the_chart_shows_once_it_is_asked_for(new_page):
    page = new_page(DEAL + "?step=5")
    expect(page.locator(".curtain")).to_be_visible()
    page.get_by_label("Chart the whole game").check()
    control(page, "Next").click()
    expect_step(page, 6)
    expect(page.locator(".curtain")).to_be_hidden()


def test_one_entry_picks_the_view_and_gives_the_keys_back(new_page):
    page = new_page(DEAL)
    set_view(page, "Programmer’s view")
    expect(page.locator("#code")).to_be_visible()
    page.keyboard.press("PageDown")
    expect_step(page, 1)
    set_view(page, "Cards only")
    expect(page.locator(".board")).to_be_visible()
    expect(page.locator(".rule-list")).to_be_hidden()
