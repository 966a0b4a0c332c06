import re

import pytest
from playwright.sync_api import expect

from simulation.deals import numbered_deal
from simulation.games import SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY
from simulation.timeline import play
from tests.browser.acts import (
    control,
    expect_step,
    layout_faults,
    post,
    step_shown,
    unfold,
    wait_for_step_past,
    wait_until_idle,
)
from tests.servers import Server

PHONE = {"size": (360, 640), "has_touch": True, "is_mobile": True}


@pytest.fixture
def by_hand(new_page):
    """A page whose visitor has chosen to deal by hand."""

    def open_page(link, **options):
        page = new_page("/healthz", **options)
        page.evaluate("localStorage.setItem('by hand', true)")
        page.goto(link)
        return page

    return open_page


def moves(game, deal):
    """For each step, the cards to tap, or none to deal."""
    for moment in list(play(game.rules, numbered_deal(deal)))[1:]:
        yield moment.number, moment.step.match.cards if moment.step.match else ()


def missed_targets(page):
    """Cards and buttons that are too small, or where a tap would land on something else."""
    return page.evaluate(
        """() => [...document.querySelectorAll("#stage :is(button, .button), .bar > .button")]
            .filter((one) => !one.closest(".middle, .choosing :is(.deck, .pile:not(.asked))"))
            .filter((target) => {
                const { x, y, width, height } = target.getBoundingClientRect();
                const lands = ([dx, dy]) =>
                    target.contains(document.elementFromPoint(x + dx * width, y + dy * height));
                const points = [[0.5, 0.5], [0.2, 0.2], [0.8, 0.8]];
                return width && (Math.max(width, height) < 44 || !points.every(lands));
            }).map((target) => target.id)"""
    )


@pytest.mark.thorough
def test_a_whole_game_by_touch(by_hand):
    game, deal = SHUFFLING_PATIENCE, 33
    page = by_hand(f"/{game.slug}/deal/{deal}", **PHONE)
    control(page, "Play this deal").tap()
    for step, cards in moves(game, deal):
        for target in [f"button[data-card='{card}']" for card in cards] or ["#hand"]:
            page.locator(target).tap()
        expect_step(page, step)
        assert missed_targets(page) == [], step
    expect(page.locator(".won")).to_be_visible()
    expect(page.locator("#slips, #hints")).to_have_count(0)
    expect(page.locator(".celebration")).to_be_attached()
    page.emulate_media(reduced_motion="reduce")
    assert layout_faults(page) == []


@pytest.mark.thorough
def test_a_whole_game_by_keyboard(by_hand):
    game, deal = TEN_TWENTY_THIRTY, 939
    page = by_hand(f"/{game.slug}/deal/{deal}/play?rules=book", reduced_motion="reduce")

    def tab_to(selector):
        for _ in range(40):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            page.keyboard.press("Tab" if selector == "#hand" else "ArrowDown")
        pytest.fail(f"{selector} cannot be reached")

    for step, cards in moves(game, deal):
        for target in [f"[data-card='{card}']" for card in cards] or ["#hand"]:
            tab_to(target)
            page.keyboard.press("Enter")
        expect_step(page, step)
        assert page.evaluate("stage.contains(document.activeElement)")
    expect(page.locator("#table")).to_have_attribute("data-outcome", "win")


def test_quick_taps_on_the_hand_are_never_lost(by_hand):
    page = by_hand("/10-20-30/deal/1/play", **PHONE)
    held = []
    page.route("**/play?*", lambda route: held.append(route))
    for _ in range(12):
        page.locator("#hand").tap()
    page.unroute("**/play?*")
    expect_step(page, 12)
    page.reload()
    expect_step(page, 12)


def test_the_running_total_and_a_slip(by_hand):
    page = by_hand("/10-20-30/deal/1?step=7", **PHONE)
    control(page, "Next").tap()
    expect_step(page, 8)
    control(page, "Play this deal").tap()
    control(page, "9 of spades").tap()
    control(page, "jack of hearts").tap()
    expect(page.locator("#tapped")).to_have_text("9 + J = 19")
    control(page, "queen of clubs").tap()
    expect(page.locator("#sentence")).to_have_text("9 + J + Q is 29, not 10, 20 or 30.")
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)
    expect_step(page, 8)


@pytest.mark.thorough
def test_a_stale_tab_shows_the_current_table(by_hand):
    page = by_hand("/10-20-30/deal/1/play")
    page.locator("#hand").click()
    expect_step(page, 1)
    tab = page.context.new_page()
    tab.goto(page.url)
    control(page, "Undo").click()
    page.locator("#hand").click()
    wait_until_idle(page)
    tab.locator("#hand").click()
    expect(tab.locator("#sentence")).to_contain_text("another tab")
    expect_step(tab, page.locator("#table").get_attribute("data-step"))


def test_a_winning_line_plays_itself(by_hand):
    page = by_hand("/10-20-30/deal/939/play?step=43")
    control(page, "Hint").click()
    control(page, "Watch a way to win").click()
    expect(page.locator("#table")).to_have_attribute("data-outcome", "win")
    control(page, "Return to your game").click()
    expect_step(page, 43)


def test_slips_and_hints_outlast_a_reload(by_hand):
    page = by_hand("/10-20-30/deal/1/play?step=15")
    control(page, "Hint").click()
    expect(page.locator(".remark")).to_be_visible()
    wait_until_idle(page)
    page.reload()
    expect(page.locator("#game")).to_have_attribute("data-hints", "1")


@pytest.mark.thorough
def test_a_long_search_is_shown_as_work_and_not_as_a_lost_server(new_page):
    page = new_page("/10-20-30/deal/245/play?step=30")
    page.clock.install()
    held = []
    page.route("**/play?*", lambda route: held.append(route))
    with page.expect_request("**/play?*"):
        control(page, "Hint").click()
    for _deadline in range(3):
        with page.expect_request_finished(lambda request: request.url.endswith("/healthz")):
            page.clock.run_for(10_000)
    expect(page.get_by_text("Working on it")).to_be_visible()
    expect(page.get_by_text("cannot be reached")).to_be_hidden()
    (search,) = held
    search.continue_()
    expect(page.locator("#sentence")).to_contain_text("Tak")


@pytest.mark.thorough
def test_cards_deal_themselves_and_stop_at_each_match(new_page):
    page = new_page("/10-20-30/deal/939/play?step=34", reduced_motion="reduce", **PHONE)
    for step, cards in list(moves(TEN_TWENTY_THIRTY, 939))[34:]:
        if cards:
            expect_step(page, step - 1)
            assert missed_targets(page) == [], step
            expect(page.locator("#sentence")).to_contain_text(re.compile("Find the|Your choice"))
        for card in cards:
            page.locator(f"button[data-card='{card}']").tap()
    expect(page.locator(".won")).to_be_visible()
    expect(page.locator("#slips, #hints")).to_have_count(0)


def test_the_cards_stay_where_she_took_over_the_dealing(new_page):
    page = new_page("/10-20-30/deal/1/play?step=15", reduced_motion="reduce")
    for card in dict(moves(TEN_TWENTY_THIRTY, 1))[16]:
        page.locator(f"button[data-card='{card}']").click()
    wait_for_step_past(page, 15)
    page.locator(".menu summary").click()
    page.get_by_label("Pace").select_option(label="I deal each card")
    wait_until_idle(page)
    step = step_shown(page)
    page.reload()
    assert step_shown(page) == step


def test_presses_that_she_did_not_mean_cost_nothing(by_hand):
    page = by_hand("/10-20-30/deal/1/play?step=11")
    control(page, "Hint").click()
    expect(page.locator(".remark")).to_be_visible()
    page.keyboard.down("Space")
    for _ in range(25):
        page.keyboard.down("Space")
        wait_until_idle(page)
    page.keyboard.up("Space")
    expect_step(page, 15)
    expect(page.locator("#game[data-slips='0'][data-hints='0']")).to_be_attached()

    page.reload()
    page.context.set_offline(True)
    page.locator("#hand").click(click_count=5)
    page.context.set_offline(False)
    wait_until_idle(page)
    expect(page.locator("#game")).to_have_attribute("data-slips", "1")


@pytest.mark.thorough
def test_after_a_win_the_share_sheet_gets_the_challenge_and_not_the_moves(new_page, tmp_path):
    with Server(tmp_path, "--public-url", "https://cards.example") as server:
        page = new_page("/10-20-30/deal/939/play?step=44", at=server)
        page.evaluate("navigator.canShare = () => true; navigator.share = async (d) => sent = d; 0")
        for card in page.locator("[data-at]").all():
            card.click()
        control(page, "Challenge a friend").click()
        assert page.evaluate("sent") == {
            "url": "https://cards.example/10-20-30/deal/939/play?rules=free"
        }
        control(page, "Share").click()
        unfold(page, "Picture")
        control(page, "Send the picture").click()
        assert page.evaluate("Object.keys(sent)") == ["files"]


def test_an_answer_stays_until_she_goes_on(new_page):
    page = new_page("/healthz")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.goto("/10-20-30/deal/939/play?step=3")
    control(page, "Hint").click()
    expect(page.locator("#sentence")).to_contain_text("order of the deck")
    page.clock.run_for(20_000)
    wait_until_idle(page)
    expect(page.locator("#sentence")).to_contain_text("order of the deck")


def test_a_double_tap_is_one_hint_and_her_cards_stay_chosen(new_page):
    page = new_page("/10-20-30/deal/1/play?step=15")
    page.locator("[data-asked] [data-at]").last.click()
    control(page, "Hint").dblclick(delay=80)
    expect(page.locator("#sentence")).to_contain_text("Look at pile")
    wait_until_idle(page)
    expect(page.locator("#game")).to_have_attribute("data-hints", "1")
    expect(page.locator(".held[aria-pressed=true]")).to_have_count(1)


@pytest.mark.parametrize("game", ["10-20-30", "shuffling-patience"])
def test_a_first_visit_shows_how_to_play_and_one_tap_starts(new_page, game):
    page = new_page(f"/{game}/deal/1/play", is_new=True, **PHONE)
    introduction = page.locator("#introduction")
    assert 20 < len(introduction.inner_text().split()) <= 55
    expect(introduction.locator(".matched").first).to_be_visible()
    introduction.locator("h2").tap()
    wait_for_step_past(page, 0)
    page.reload()
    expect(introduction).to_be_hidden()
    control(page, "How to play").tap()
    expect(introduction).to_be_visible()


def test_the_first_three_matches_have_the_rule_beside_them(by_hand):
    page, shown = by_hand("/healthz"), []
    for _ in range(4):
        page.goto("/10-20-30/deal/939/play?step=44")
        shown.append(page.locator(".first-help").is_visible())
        for card in page.locator("[data-at]").all():
            card.press("Enter")
        expect_step(page, 45)
    assert shown == [True, True, True, False]


def test_one_tap_copies_the_challenge_where_it_cannot_be_sent(new_page):
    page = new_page("/10-20-30/deal/1/play?rules=book&step=96", permissions=["clipboard-read"])
    control(page, "Challenge a friend").click()
    expect(control(page, "Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.endswith("/10-20-30/deal/1/play?rules=book")


def test_closing_the_browser_does_not_turn_the_clock_back(new_page):
    link = "/shuffling-patience/deal/318/play?rules=free&step=8"
    page = new_page("/healthz")
    page.clock.install()
    page.goto(link)
    page.clock.fast_forward(61_000)
    expect(page.locator("#clock")).to_have_text(re.compile("1:0"))
    restarted = new_page(link, storage_state=page.context.storage_state())
    assert restarted.locator("#clock:not(:empty)").text_content() >= "1:01"


def tap_twice(page, target, between):
    """With the page's clock stopped, so that a slow machine does not part the two taps."""
    page.clock.set_fixed_time(1_800_000_000)
    box = target.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*middle)
    between()
    page.evaluate(
        """([x, y]) => {
            const button = document.body.appendChild(document.createElement("button"));
            button.style.cssText = `position: fixed; inset: ${y - 20}px auto auto ${x - 20}px;
                width: 40px; height: 40px; z-index: 99`;
            button.onclick = () => (window.wasHit = true);
        }""",
        middle,
    )
    page.touchscreen.tap(*middle)
    was_hit = page.evaluate("window.wasHit")
    page.clock.set_fixed_time(1_800_000_001)
    page.touchscreen.tap(*middle)
    page.wait_for_function("() => window.wasHit")
    return was_hit


def test_a_second_tap_misses_whatever_has_taken_the_buttons_place(by_hand):
    page = by_hand("/10-20-30/deal/1/play", **PHONE)
    assert not tap_twice(page, page.locator("#hand"), lambda: expect_step(page, 1))


def test_so_it_does_on_the_next_page(new_page):
    page = new_page("/", **PHONE)
    practise = control(page, "Practise").first
    practise.scroll_into_view_if_needed()
    assert not tap_twice(page, practise, lambda: page.wait_for_url("**/round/*"))


def test_play_and_teach_are_on_the_first_screen_and_undo_stays_in_sight(new_page):
    page = new_page("/10-20-30/deal/1/play?step=15", (390, 720))
    for is_returning in (False, True):
        if is_returning:
            post(page, "/10-20-30/round/2?at=1", form={"cards": "none"})
            page.goto("/10-20-30/deal/1/play?step=15")
            control(page, "Hint").click()
            page.wait_for_url("**/games/*")
        page.goto("/")
        for name, width in (("For teachers", 1280), ("Play", 390)):
            page.set_viewport_size({"width": width, "height": 720})
            expect(control(page, name).first).to_be_in_viewport(ratio=1)
    page.get_by_label("Dismiss").click()
    expect(control(page, "Undo")).to_be_in_viewport(ratio=1)


def test_a_second_tap_is_dropped_before_the_next_page_has_its_other_scripts(new_page):
    page = new_page("/", (390, 720))
    held = []
    page.route("**/htmx.min.js", lambda route: held.append(route))
    page.evaluate("document.querySelector('a.daily').href = '/games'")
    control(page, "Play").first.click(no_wait_after=True)
    expect(page.locator("h1")).to_have_text("Unfinished games")
    page.evaluate("addEventListener('click', () => (window.landed = true))")
    page.locator("header a").first.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert page.evaluate("[location.pathname, window.landed]") == ["/games", None]
    held[0].continue_()


def test_no_card_is_dealt_while_share_is_on_its_way(new_page):
    page, held = new_page("/healthz"), []
    page.clock.install()
    page.goto("/10-20-30/deal/13/play?rules=book")
    page.route("**/play/share?*", lambda route: held.append(route))
    with page.expect_request("**/play/share?*"):
        control(page, "Share").click()
    page.clock.run_for(3000)
    wait_until_idle(page)
    held[0].continue_()
    expect(page.locator("#share-link")).to_have_value(re.compile(f"step={step_shown(page)}$"))


def test_a_day_is_a_few_taps_and_finding_every_match_is_one_press_away(new_page):
    page = new_page("/healthz", **PHONE)
    page.clock.install(time=0)
    page.clock.pause_at(600)
    page.goto("/10-20-30/daily/20270115")
    page.clock.run_for(130)
    expect(page.locator("#sentence")).to_contain_text("Tap to hurry")
    page.locator("#table").tap()
    expect(page.locator("[data-option]")).to_have_count(2)
    page.clock.resume()
    page.wait_for_function(
        "() => !document.getAnimations().some((one) => one.playState === 'running')"
    )
    assert missed_targets(page) + layout_faults(page) == []
    expect(page.locator("#table")).to_have_attribute("data-dealt", "42")
    for place in page.locator("[data-option='1']").get_attribute("data-cards").split("-"):
        page.locator(f"[data-at='{place}']").tap()
    expect(page.locator("#table")).to_have_attribute("data-dealt", "67")
    page.locator("[data-option='1']").tap()
    expect(page.locator("#table")).to_have_attribute("data-misses", "1")
    control(page, "Find every match").tap()
    page.goto("/10-20-30/daily/20270116")
    expect(page.get_by_text("Find the match.")).to_be_visible()
    control(page, "Just the choices").tap()
    expect(page.locator("[data-option]").first).to_be_visible()


def test_the_clock_stops_while_the_rules_cover_the_table(new_page):
    page = new_page("/healthz")
    page.clock.install()
    page.goto("/shuffling-patience/deal/318/play?rules=free&step=8")
    control(page, "How to play").click()
    page.clock.fast_forward(300_000)
    page.keyboard.press("Escape")
    page.clock.fast_forward(61_000)
    expect(page.locator("#clock")).to_have_text(re.compile("^1:"))
