"""Through a tunnel that fails, holds streams back, or hides the site's address."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.acts import control, expect_step, from_menu, post, wait_for_step_past
from tests.browser.acts import start_class as start_class_by_hand
from tools.stand_in_tunnel import Tunnel

PHONE = (360, 640)


@pytest.fixture
def tunnel(server):
    with Tunnel(server.port) as running:
        yield running


@pytest.fixture
def far_page(new_page, tunnel):
    """Opens a page by plain http, at a name that is not this computer's."""
    far = SimpleNamespace(url=f"http://cards.test:{tunnel.server_port}")
    return lambda link, *size, **options: new_page(link, *size, at=far, **options)


def until(page, is_so):
    for _ in range(600):
        if is_so():
            return
        page.wait_for_timeout(50)
    pytest.fail("It never happened.")


def from_another_site(route):
    """Have the server refuse a request."""
    headers = route.request.headers | {"Sec-Fetch-Site": "cross-site"}
    route.fulfill(response=route.fetch(headers=headers))


def start_class(teacher, link):
    return post(teacher, "/class", form={"link": link}).url.partition("#")[0][-6:]


@pytest.mark.parametrize("status", [404, 429, 200])
def test_the_tunnels_own_page_never_replaces_the_table(far_page, tunnel, status):
    page = far_page("/10-20-30/deal/1")
    tunnel.fails_with = status
    control(page, "Next match").click()
    expect(page.get_by_text("cannot be reached")).to_be_visible()
    expect_step(page, 0)
    tunnel.fails_with = None
    expect_step(page, 16)
    expect(page.get_by_text("cannot be reached")).to_be_hidden()


def test_it_is_tried_again_ever_more_slowly(far_page, tunnel):
    page = far_page("/10-20-30/deal/1")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.evaluate(
        """() => {
            window.triedAt = [];
            window.fetch = async (url) => {
                if (url.includes("/share")) triedAt.push(Date.now());
                throw new TypeError();
            };
        }"""
    )
    control(page, "Share").click()
    page.clock.run_for(60_000)
    times = page.evaluate("triedAt")
    assert 7 <= len(times) <= 12
    assert times[-1] - times[-2] > 5 * (times[1] - times[0])


@pytest.mark.thorough
def test_a_students_answer_outlasts_the_tunnel(new_page, far_page, tunnel):
    teacher = new_page("/healthz")
    code = start_class(teacher, "/10-20-30/deal/13?step=26&ask=open")
    student = far_page(f"/join/{code}", PHONE)
    teacher.goto(f"/class/{code}")
    expect(student.locator("#label")).to_contain_text("You are number")
    tunnel.fails_with = 404
    control(student, "No match").click()
    until(student, lambda: any(path.endswith("/answer") for path in tunnel.refused))
    tunnel.fails_with = None
    expect(teacher.locator("#count")).to_have_text("1 present, 1 answered")
    control(teacher, "Reveal").click()
    expect(student.locator("#own-wrong")).to_be_visible()


@pytest.mark.thorough
def test_pages_close_the_streams_that_are_held_back_and_are_still_counted(far_page, tunnel):
    teacher = far_page("/10-20-30/deal/13?step=25")
    code = start_class_by_hand(teacher)
    students = [far_page(f"/join/{code}", PHONE) for _ in range(3)]
    until(teacher, lambda: sum("/events" in path for path in tunnel.asked) == 4 and not tunnel.held)
    control(teacher, "Next").click()
    for student in students:
        expect_step(student, 26)
    students.pop().close()
    # By then the server has also noticed that every stream is gone.
    expect(teacher.locator("#count")).to_have_text("2 present", timeout=40_000)


def test_a_form_waits_for_the_tunnel_and_keeps_what_was_typed(far_page, tunnel):
    page = far_page("/10-20-30/judge")
    page.locator("textarea").first.fill("1 " * 52)
    tunnel.fails_with = 404
    page.locator("#desk button.primary").click()
    expect(page.get_by_text("cannot be reached")).to_be_visible()
    tunnel.fails_with = None
    expect(page.locator("#report")).to_be_visible()


@pytest.mark.thorough
def test_if_the_form_itself_is_refused_back_leads_to_what_was_typed(new_page):
    page = new_page("/healthz")
    page.goto(f"/class/{start_class(page, '/10-20-30/deal/1')}/list")
    page.locator("#names").fill("Ann")
    page.route("**/list", lambda route: route.fulfill(status=429, body="Slow down"), times=1)
    control(page, "Preview").click()
    expect(page.get_by_text("Slow down")).to_be_visible()
    page.go_back()
    expect(page.locator("#names")).to_have_value("Ann")


def test_cards_whose_move_was_refused_can_be_tapped_again_and_the_notice_then_goes(new_page):
    page = new_page("/10-20-30/deal/939/play?rules=book&step=44")
    page.route("**/play*", from_another_site, times=1)
    for card in page.locator("[data-at]").all():
        card.press("Enter")
    expect(page.locator("#notice")).to_contain_text("another site")
    for card in page.locator("[data-at]").all():
        card.press("Enter")
    expect(page.locator("#table")).to_have_attribute("data-outcome", "win")
    expect(page.locator("#notice .toast")).to_be_hidden()


@pytest.mark.parametrize("file", ["play.js", "tables/page.js", "site.css", "cards.svg"])
@pytest.mark.thorough
def test_a_page_is_loaded_again_if_one_of_its_files_was_refused(new_page, file):
    page, loads = new_page("/healthz"), []
    page.route(f"**/{file}*", lambda route: route.fulfill(status=429, body="Slow down"), times=1)
    page.on("load", lambda _: loads.append(page.url))
    page.goto("/10-20-30/deal/1/play")
    until(page, lambda: len(loads) == 2)
    wait_for_step_past(page, 1)


def test_what_if_opens_once_the_tunnel_is_back(far_page, tunnel):
    page = far_page("/10-20-30/deal/1?step=9")
    tunnel.fails_with = 404
    page.locator("[data-what-if]").first.dispatch_event("click")
    expect(page.get_by_text("cannot be reached")).to_be_visible()
    tunnel.fails_with = None
    expect(page.locator("#keys")).to_be_visible()


def test_behind_a_proxy_that_hides_the_address_all_works_but_the_network_switch(far_page, tunnel):
    tunnel.hides_host = True
    page = far_page("/10-20-30/deal/1")
    control(page, "Start a class").click()
    expect(page.locator("#join-link")).to_have_value(re.compile("^http://cards.test:"))
    expect(control(page, "Let other devices join")).to_have_count(0)
    page.goto("/10-20-30/deal/1/play")
    wait_for_step_past(page, 1)
    from_menu(page, "中文")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")


@pytest.mark.parametrize("activity", ["play", "teach"])
def test_a_refusal_is_not_sent_again_and_stays_to_be_read(new_page, activity):
    page, posts = new_page("/healthz"), []
    room = f"/class/{start_class(page, '/10-20-30/deal/1')}?autoplay=1"

    def refuse_moves(route):
        if route.request.method != "POST":
            return route.continue_()
        posts.append(route.request.url)
        return from_another_site(route)

    page.route(re.compile(r"/play|/class/\w+\?"), refuse_moves)
    page.clock.install()
    page.goto("/10-20-30/deal/1/play" if activity == "play" else room)
    notice = page.locator("#notice .toast.staying")
    expect(notice).to_contain_text("another site")
    for _ in range(10):
        page.clock.run_for(1000)
    assert len(posts) == 1
    control(notice, "Close").click()
    expect(notice).to_be_hidden()
