import csv
import re
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.acts import (
    control,
    expect_step,
    from_menu,
    layout_faults,
    post,
    start_class,
    wait_until_idle,
)
from tests.rounds import answers_to
from tests.servers import Server, patched_command

PHONE = (360, 640)


def choose(student, *places):
    with student.expect_response("**/answer"):
        for place in places:
            student.locator(f"[data-at='{place}']").click()


@pytest.mark.thorough
def test_step_question_answers_and_reveal_across_a_restart(new_page, own_server):
    teacher = new_page("/10-20-30/deal/13?step=25", at=own_server)
    code = start_class(teacher)
    early = new_page("/", PHONE, at=own_server)
    early.get_by_label("Class code").fill(code.lower())
    control(early, "Join").click()
    expect(teacher.locator("#count")).to_have_text("1 present")
    teacher.keyboard.press("PageDown")
    expect_step(early, 26)
    control(teacher, "What happens next?").click()
    choose(early, "3.1", "3.4", "3.5")
    choose(early, "3.1", "3.2", "3.5")

    own_server.kill()
    expect(early.get_by_text("cannot be reached")).to_be_visible()
    own_server.start()
    late = new_page(f"/join/{code}", PHONE, at=own_server)
    choose(late, "3.3", "3.4", "3.5")
    expect(teacher.locator("#count")).to_have_text("2 present, 2 answered")

    control(teacher, "Reveal").click()
    for page in (teacher, early, late):
        expect(page.locator("#sentence")).to_contain_text("A + 3 + 6 = 10")
        expect(page.locator(".held .votes-on")).to_have_text(list("11112"))
        assert layout_faults(page) == []
    expect(early.get_by_text("Right!")).to_be_visible()
    from_menu(teacher, "Finish for today")
    expect(late.get_by_text("finished for today")).to_be_visible()
    teacher.goto(f"/class/{code}")
    control(teacher, "Carry on").click()
    expect(late.get_by_text("finished for today")).to_be_hidden()
    teacher.goto(f"/class/{code}/results")
    control(teacher, "Delete this class").click()
    control(teacher, "Delete it now").click()
    expect(late.get_by_text("The class has ended")).to_be_visible()


@pytest.mark.thorough
def test_a_student_looks_back_undisturbed_and_returns_with_one_tap(new_page):
    teacher = new_page("/shuffling-patience/deal/33?step=10")
    code = start_class(teacher)
    student, live = new_page(f"/join/{code}", PHONE), new_page(f"/join/{code}", PHONE)
    control(student, "Back").click()
    expect_step(student, 9)
    control(teacher, "Next").click()
    expect_step(live, 11)
    wait_until_idle(student)
    expect_step(student, 9)
    control(teacher, "What happens next?").click()
    expect(student.get_by_text("A question is open")).to_be_visible()
    control(student, "Return to live").click()
    expect_step(student, 11)
    expect(student.get_by_text("A question is open")).to_be_hidden()
    control(teacher, "Reveal").click()
    control(teacher, "Next").click()
    expect_step(student, 12)


@pytest.mark.thorough
def test_a_phone_that_slept_catches_up(new_page):
    teacher = new_page("/10-20-30/rules/chain")
    student = new_page(f"/join/{start_class(teacher)}", PHONE)
    expect(teacher.locator("#count")).to_contain_text("1 present")
    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    student.evaluate(set_hidden, True)
    student.context.set_offline(True)
    control(teacher, "Following scene").click()
    expect_step(teacher, 16)
    student.evaluate(set_hidden, False)
    expect(student.get_by_text("cannot be reached")).to_be_visible()
    expect_step(student, 33)
    student.context.set_offline(False)
    expect_step(student, 16)


def test_the_projector_view_stays_full_screen_through_a_lesson(new_page):
    page = new_page("/10-20-30/rules/first-two-and-last", (1920, 1080), reduced_motion="reduce")
    from_menu(page, "Projector view")
    for _ in range(2):
        page.keyboard.press("PageDown")
    expect(page.locator(".rule-list [aria-current]")).to_contain_text("first two and last")
    page.keyboard.press("PageDown")
    expect(page).to_have_url(re.compile("first-and-last-two"))
    assert page.evaluate("Boolean(document.fullscreenElement)")
    assert page.evaluate("parseFloat(getComputedStyle(sentence).fontSize)") > 56
    expect(page.locator("#table")).to_have_css("background-color", "rgb(244, 246, 241)")
    assert layout_faults(page) == []


def test_the_lesson_prints_as_a_handout(new_page):
    page = new_page("/shuffling-patience/rules")
    page.emulate_media(media="print")
    expect(page.locator("#stage")).to_be_hidden()
    expect(page.get_by_role("heading", level=2)).to_have_count(8)


def test_the_embed_steps_inside_another_site_with_no_cookie(new_page, server, tmp_path):
    page = new_page("/10-20-30/deal/1?step=3")
    control(page, "Share").click()
    course = tmp_path / "course.html"
    course.write_text(page.locator("#embed-code").input_value())
    page.goto(course.as_uri())
    frame = page.frame_locator("iframe")
    control(frame, "Next").click()
    expect_step(frame, 4)
    assert page.context.cookies() == []


@pytest.mark.thorough
def test_the_teacher_picks_the_address_that_a_phone_then_scans(new_page, tmp_path):
    command = patched_command(
        tmp_path,
        "from webapp.web import addresses",
        "addresses.lan_hosts = lambda: ['198.51.100.2', 'cards.test']",
    )

    def scanned():
        return zxingcpp.read_barcode(Image.open(BytesIO(teacher.screenshot(caret="initial")))).text

    with Server(tmp_path, "--lan", command=command) as server:
        teacher = new_page("/10-20-30/deal/13?step=25", at=server)
        control(teacher, "Start a class").click()
        code = teacher.locator("#join-code").inner_text()
        assert scanned() == f"http://198.51.100.2:{server.port}/join/{code}"
        control(teacher, "cards.test").click()
        expect(control(teacher, "cards.test")).to_have_attribute("aria-pressed", "true")
        assert scanned().startswith("http://cards.test:")
        expect_step(new_page(scanned(), PHONE), 25)
        expect(teacher.locator("#count")).to_have_text("1 present")


@pytest.mark.thorough
def test_a_teacher_and_three_students_finish_a_round_across_a_kill(new_page, own_server):
    options = {"at": own_server, "reduced_motion": "reduce"}
    teacher = new_page("/10-20-30/deal/13?step=25", **options)
    code = start_class(teacher)
    from_menu(teacher, "Projector view")
    right, reloading = (new_page(f"/join/{code}", PHONE, **options) for _ in range(2))
    expect(reloading.locator("#label")).to_contain_text("You are number")
    label = reloading.locator("#label").inner_text()
    control(teacher, "Show, play or puzzles").click()
    for typed in ("/10-20-30/rund/5", "/10-20-30/round/5"):
        teacher.get_by_label("Deal number or link").first.fill(typed)
        control(teacher, "Open").first.click()
        expect(
            teacher.locator("dialog [role=alert]" if "rund" in typed else "#scoreboard")
        ).to_be_visible()
    assert teacher.evaluate("Boolean(document.fullscreenElement)")
    matches = answers_to("10-20-30", 5)

    def answer(student, positions, knows):
        for position in positions:
            match = knows and matches[position - 1]
            expect(
                student.locator(f"[data-question='{position}']:not([data-verdict])")
            ).to_be_visible()
            for target in (
                [f"[data-card='{card}']" for card in match.cards] if match else ["#no-match"]
            ):
                student.locator(target).dispatch_event("click")
            student.locator("#next:not([aria-disabled])").dispatch_event("click")

    answer(right, range(1, 11), knows=True)
    answer(reloading, range(1, 5), knows=False)
    own_server.kill()
    own_server.start()
    reloading.reload()
    expect(reloading.locator("#label")).to_have_text(label)
    answer(reloading, range(5, 11), knows=False)
    late = new_page(f"/join/{code}", PHONE, **options)
    answer(late, range(1, 11), knows=False)

    expect(teacher.locator("#progress")).to_contain_text("Finished: 3")
    expect(teacher.locator(".bars small")).to_have_text(["1/3" if m else "3/3" for m in matches])
    rows = list(
        csv.DictReader(teacher.request.get(f"/class/{code}/results.csv").text().splitlines())
    )
    tapped = sorted(row["Answer"] for row in rows)
    assert tapped == sorted(
        [" ".join(m.cards) if m else "No match" for m in matches] + ["No match"] * 20
    )
    teacher.locator("#most-missed").click()
    expect(late.locator(".votes")).to_have_text([re.compile("1$"), re.compile("2$")])
    teacher.keyboard.press("PageDown")
    expect(late.locator("[data-highlight]")).to_have_count(3)
    assert layout_faults(late) == layout_faults(teacher) == []
    control(teacher, "Back to the table").click()
    for student in (right, reloading, late):
        expect(student.locator("#table:not([data-question])")).to_have_attribute("data-step", "25")


@pytest.mark.thorough
def test_behind_a_proxy_that_buffers_a_student_still_follows(new_page):
    teacher = new_page("/10-20-30/deal/13?step=25")
    code = start_class(teacher)
    student = new_page("/healthz", PHONE)
    student.route("**/events", lambda route: None)
    student.goto(f"/join/{code}")
    control(teacher, "Next").click()
    expect_step(student, 26)

    control(student, "Back").click()
    expect_step(student, 25)
    post(teacher, f"/class/{code}/change", form={"game": "shuffling-patience", "number": "3"})
    expect(student.get_by_text("moved to another table")).to_be_visible()
    expect_step(student, 0)


def test_a_moment_goes_into_her_lesson_and_its_caption_is_saved_as_typed(new_page):
    page = new_page("/10-20-30/deal/13?step=25")
    control(page, "Next").click()
    from_menu(page, "Add to my lesson")
    page.locator("#notice").get_by_role("link", name="My lesson").click()
    before = page.locator("#lesson-link").input_value()
    page.get_by_label("Caption of scene 1").fill("Two fit here")
    expect(page.locator("#lesson-link")).not_to_have_value(before)
    page.goto(page.locator("#lesson-link").input_value())
    expect_step(page, 26)
    expect(page.locator("#lesson")).to_contain_text("Two fit here")


def test_a_worksheet_is_one_page_and_its_answers_another(new_page):
    page = new_page("/shuffling-patience/round/1/worksheet?level=3")
    for paper in ("A4", "Letter"):
        assert len(PdfReader(BytesIO(page.pdf(format=paper))).pages) == 2
