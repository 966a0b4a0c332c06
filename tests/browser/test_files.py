import html

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from simulation.deals import numbered_deal
from simulation.games import TEN_TWENTY_THIRTY
from simulation.timeline import play
from tests.browser.acts import (
    control,
    expect_step,
    from_menu,
    layout_faults,
    post,
    small_cards,
    step_shown,
)
from tests.course import NO_CHAINS, PACK
from tests.rounds import answers_to
from tests.servers import patience

FIRST_MATCH = next(
    m.number + 1 for m in play(TEN_TWENTY_THIRTY.rules, numbered_deal(939)) if m.options
)
CAPTION = '</script><b id="made">5 + 6</b> <!-- & "so"'


@pytest.fixture
def opened(new_page, tmp_path):
    """Saves a link and opens the file. A request for anything else fails the test."""
    asked = []

    def open_file(link, sandboxed=False, **options):
        page = new_page("/healthz", reduced_motion="reduce", **options)
        if callable(link):
            link = link(page)
        file = tmp_path / "file.html"
        file.write_bytes(page.request.get("/export", params={"link": link}).body())
        if sandboxed:
            inside = html.escape(file.read_text(encoding="utf-8"))
            frame = f'<iframe sandbox="allow-scripts" width=900 height=700 srcdoc="{inside}">'
            file.write_text(f"<meta charset=utf-8>{frame}</iframe>", encoding="utf-8")
        page.on(
            "request", lambda request: request.url == file.as_uri() or asked.append(request.url)
        )
        page.goto(file.as_uri())
        return page.frames[1] if sandboxed else page

    yield open_file
    assert asked == []


@pytest.mark.parametrize("sandboxed", [False, True])
@pytest.mark.thorough
def test_a_deal_has_its_controls(opened, sandboxed):
    page = opened("/10-20-30/deal/939?step=20", sandboxed)
    expect_step(page, 20)
    for name, step in (("Next", 21), ("Back", 20), ("Start", 0), ("Next match", FIRST_MATCH)):
        control(page, name).click()
        expect_step(page, step)
    expect(page.locator("[data-highlight]")).to_have_count(3)
    assert page.locator(".scrub img").evaluate("chart => chart.naturalWidth")
    page.get_by_role("slider").fill("42")
    page.locator("#next").press("ArrowRight")
    expect_step(page, 43)
    control(page, "Autoplay").click()
    expect(page.locator("#table")).to_have_attribute("data-outcome", "win")


def own_lesson(page):
    for link in ("/shuffling-patience/deal/33?step=19&ask=open", "/10-20-30/deal/13?step=26"):
        post(page, "/lesson/scenes", form={"link": link})
    page.goto("/lesson")
    page.locator("textarea").first.fill(CAPTION)
    control(page, "Open").click()
    expect_step(page, 19)
    return page.url


@pytest.mark.parametrize("sandboxed", [False, True])
@pytest.mark.thorough
def test_a_lesson_asks_reveals_and_projects(opened, sandboxed):
    page = opened(own_lesson, sandboxed)
    from_menu(page, "Projector view")
    expect(page.locator("html.projector")).to_be_attached()
    page.locator("#none").click()
    expect(page.locator("#sentence")).to_contain_text("Not quite")
    expect(page.locator("#lesson p")).to_have_text(CAPTION)
    for step in (20, 26, 26, 27):
        page.locator("body").press("PageDown")
        expect_step(page, step)
    control(page, "Scenes").click()
    page.get_by_role("dialog").get_by_role("link").first.click()
    expect(page.locator("#none")).to_be_visible()
    assert page.locator("#made").count() == 0


def tap(page, cards):
    for target in [f"#table [data-card='{card}']" for card in cards] or ["#no-match"]:
        page.locator(target).click()


@pytest.mark.parametrize("slug", ["10-20-30", "shuffling-patience"])
@pytest.mark.thorough
def test_a_round_is_marked_scored_and_retried(opened, slug):
    page = opened(f"/{slug}/round/2?level=2", size=(390, 720))
    answers = answers_to(slug, 2, 2)
    missed = next(at for at, match in enumerate(answers, 1) if match and at > 1)
    for at, match in enumerate(answers, 1):
        expect(page.locator("#table:not([data-verdict])")).to_have_attribute(
            "data-question", str(at)
        )
        tap(page, match.cards if match and at != missed else ())
        verdict = "wrong" if at == missed else "right"
        expect(page.locator("#table")).to_have_attribute("data-verdict", verdict)
        expect(page.locator("[data-highlight]")).to_have_count(len(match.cards) if match else 0)
        assert layout_faults(page) + small_cards(page, 64) == []
        control(page, "Next").click()
    expect(page.locator("[data-score='9']")).to_contain_text("Missing a match")
    line = page.get_by_label("Send this to your teacher").input_value()
    assert ("Round 2, level 2: 9/10" in line, line[-10:].index("❌") + 1) == (True, missed)
    control(page, "Retry the ones you missed").click()
    expect(page.locator("#table")).to_have_attribute("data-question", str(missed))
    tap(page, answers[missed - 1].cards)
    expect(page.locator("#table")).to_have_attribute("data-verdict", "right")
    control(page, "Next").click()
    expect(page.locator("[data-score='9']")).to_be_visible()
    control(page, "Do it again").click()
    expect(page.locator("#table")).to_have_attribute("data-question", "1")


def test_any_cards_that_can_be_tapped_get_a_verdict(opened):
    page = opened("/shuffling-patience/round/2?level=3")
    for rank in ("J", "J", "5"):
        page.locator(f"[data-at][data-card^='{rank}'][aria-pressed=false]").first.click()
    expect(page.locator("#sentence")).to_contain_text("only as a set")


READINGS = [
    ("/10-20-30/deal/939?step=20", "Every pile is cleared"),
    ("/shuffling-patience/rules", "It takes the earlier one"),
    ("/10-20-30/rules", "would loop for ever"),
    ("/10-20-30/round/2", "Ring the cards"),
]


@pytest.mark.parametrize(("link", "words"), READINGS)
@pytest.mark.thorough
def test_with_no_script_it_reads_as_the_handout(opened, link, words):
    page = opened(link, java_script_enabled=False)
    expect(page.locator(".handout").get_by_text(words)).to_be_visible()
    expect(page.locator(".handout .card").first).to_be_visible()
    expect(page.locator("#next")).to_be_hidden()


@pytest.mark.thorough
@pytest.mark.parametrize(("link", "words"), READINGS)
def test_it_is_accessible_fits_a_phone_and_prints(opened, link, words):
    page = opened(link, size=(360, 560))
    results = Axe().run(page, options={"resultTypes": ["violations"]})
    assert not results.violations_count, results.generate_report()
    assert layout_faults(page) == []
    page.emulate_media(media="print")
    expect(page.locator(".handout").get_by_text(words)).to_be_visible()


@pytest.mark.thorough
def test_a_students_feedback_opens_at_the_step_that_went_wrong(new_page, tmp_path):
    (tmp_path / "in").write_text(PACK)
    (tmp_path / "ann.txt").write_text(NO_CHAINS)
    patience("mark", 246, "in", "ann.txt", "--feedback", "back", cwd=tmp_path)
    page = new_page(
        (tmp_path / "back" / "ann-feedback.html").as_uri(), (390, 720), reduced_motion="reduce"
    )
    step = step_shown(page)
    expect(page.get_by_text(f"At step {step},")).to_be_visible()
    control(page, "Back").click()
    expect_step(page, step - 1)
    results = Axe().run(page, options={"resultTypes": ["violations"]})
    assert not results.violations_count, results.generate_report()
