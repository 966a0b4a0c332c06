"""A table that answers a finger."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.acts import (
    control,
    expect_step,
    from_menu,
    layout_faults,
    start_class,
    wait_until_idle,
)

PHONE = (360, 640)


def tap(page, *places):
    for place in places:
        page.locator(f"[data-at='{place}']").click()


def test_pointing_shows_with_no_network_is_kept_in_the_link_and_clears(new_page):
    page = new_page("/10-20-30/deal/13?step=26", PHONE)
    page.context.set_offline(True)
    tap(page, "3.1", "3.2", "3.3", "3.3")
    expect(page.locator("#sentence")).to_have_text("A + 3 = 4")
    page.context.set_offline(False)
    page.locator("[data-at='3.5']").press("Enter")
    expect(page.locator("#sentence")).to_contain_text("A match!")
    expect(page).to_have_url(re.compile("point=3.1-3.2-3.5$"))
    control(page, "Next").click()
    expect_step(page, 27)
    expect(page.locator("[data-pointed]")).to_have_count(0)


def test_a_question_is_answered_by_tapping(new_page):
    page = new_page("/shuffling-patience/rules/pair", PHONE)
    control(page, "No match").click()
    expect(page.locator("#sentence")).to_contain_text("Not quite")
    right = [card.get_attribute("data-at") for card in page.locator(".answer").all()]
    control(page, "Back").click()
    expect(page.locator("#none")).to_be_visible()
    tap(page, *right)
    expect(page.locator("#sentence")).to_contain_text("Right!")


def test_what_if_takes_few_presses_moves_no_card_and_is_undone(new_page):
    page = new_page("/10-20-30/deal/13?step=25", PHONE)
    before = page.locator("[data-at='1.1']").bounding_box()
    from_menu(page, "What if")
    control(page, "7").click()
    expect(page.locator("#deck-1")).to_have_accessible_name(re.compile("7 of"))
    for press in ("2.1", "Clear", "4", "5", "6", "7.1", "Clear"):
        tap(page, press) if "." in press else control(page, press).click()
    expect(page.locator("[data-pile='7']")).to_have_count(0)
    expect(page).to_have_url(re.compile(r"/table/\w+-4.5.6.-"))
    assert page.locator("[data-at='1.1']").bounding_box() == before
    control(page, "Undo").click()
    expect(page.locator("[data-pile='7']")).to_have_count(1)
    control(page, "Done").click()
    assert layout_faults(page) == []
    page.locator("#to-real").click()
    expect_step(page, 25)
    expect(page.locator("#heading")).to_contain_text("Deal 13")


def test_keys_that_are_typed_in_a_dialog_change_no_card(new_page):
    page = new_page("/10-20-30/deal/13?step=25", (1280, 720))
    start_class(page)
    page.locator(".bar [data-what-if]").click()
    expect(page.locator("#keys")).to_be_visible()
    page.locator("[data-dialog=change]").click()
    field = page.locator("details[open] [name=number]")
    field.press_sequentially("245")
    expect(field).to_have_value("245")
    page.keyboard.press("Escape")
    expect(field).to_be_hidden()
    wait_until_idle(page)
    expect(page.locator("#real")).to_have_count(0)
    page.keyboard.type("7k")
    expect(page.locator("#deck-2")).to_have_accessible_name(re.compile("king of"))
    page.locator("[data-dialog=change]").click()
    expect(page.locator(".what-ifs a")).to_have_count(1)


def test_after_a_reveal_the_sum_is_that_of_the_teachers_cards(new_page):
    teacher = new_page("/10-20-30/deal/13?step=26&ask=open", (1024, 768))
    student = new_page(f"/join/{start_class(teacher)}", PHONE)
    tap(student, "3.3", "3.4", "3.5")
    expect(student.locator("#counted")).to_contain_text("Your answer is in")
    control(teacher, "Reveal").click()
    expect(teacher.locator("#tally")).to_be_visible()
    tap(teacher, "3.1", "3.2")
    expect(student.locator("[data-pointed]")).to_have_count(2)
    expect(student.locator("#tapped")).to_have_text("A + 3 = 4")
    size = "sum => parseFloat(getComputedStyle(sum).fontSize)"
    assert teacher.locator("#tapped").evaluate(size) > 18


def test_a_student_answers_a_programmers_question(new_page):
    teacher = new_page("/10-20-30/rules/order-of-checks", (1280, 720))
    student = new_page(f"/join/{start_class(teacher)}", PHONE)
    student.locator("[data-answer=C]").click()
    expect(student.locator("#counted")).to_contain_text("Last three")
    control(teacher, "Reveal").click()
    expect(student.locator("#own-wrong")).to_be_visible()
    expect(student.locator(".quiz .own")).to_contain_text("Last three")


def test_slides_print_as_one_wide_page_each(new_page):
    page = new_page("/shuffling-patience/rules/queues?slides=1")
    pages = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert len(pages) == page.locator("[data-slide]").count()
    assert {round(one.mediabox.width / one.mediabox.height, 2) for one in pages} == {1.78}


@pytest.mark.thorough
@pytest.mark.parametrize("game", ["10-20-30", "shuffling-patience"])
def test_the_lesson_for_programmers_fits_a_projector_and_its_slides(new_page, game):
    overflows = "parts => parts.map(one => one.scrollHeight - one.clientHeight).filter(n => n > 2)"
    page = new_page(f"/{game}/rules/queues?slides=1", (1280, 720), reduced_motion="reduce")
    assert page.locator(".code").evaluate_all(overflows) == []
    screens = page.locator("[data-slide]").count()
    page.goto(f"/{game}/rules/queues")
    start_class(page)
    page.evaluate("document.documentElement.classList.add('projector')")
    cut = {}
    for screen in range(screens):
        cut[screen] = page.locator("#code").evaluate_all(overflows)
        page.locator("#next").dispatch_event("click")
        wait_until_idle(page)
    assert {screen: pixels for screen, pixels in cut.items() if pixels} == {}
