import pytest
from playwright.sync_api import expect

from tests.browser.acts import control, expect_step, layout_faults, start_class

PHONE = (390, 720)


def join(page, name):
    page.get_by_label("Your name").fill(name)
    control(page, "Join").click()
    expect(control(page, "Race now")).to_be_visible()


@pytest.mark.thorough
def test_friends_race_and_see_each_other_through_a_restart(new_page, own_server):
    ann = new_page("/", PHONE, at=own_server)
    control(ann, "Play with friends").click()
    join(ann, "Ann")
    bo = new_page(ann.url, PHONE, at=own_server)
    join(bo, "Bo")
    expect(ann.locator("#today-10-20-30 [data-player=Bo]")).to_be_visible()
    control(ann, "Race now").click()
    for page in (ann, bo):
        expect(page.locator("#rivals [data-player]")).to_have_count(2)
        expect(page.get_by_text("Find the match.")).to_be_visible()
    assert ann.locator("#here").input_value() == bo.locator("#here").input_value()
    assert layout_faults(ann) == []
    racing, step = (
        ann.locator("#table").bounding_box(),
        bo.locator("#table").get_attribute("data-step"),
    )
    own_server.kill()
    own_server.start()
    ann.reload()
    expect(ann.locator("#rivals [data-player=Bo]")).to_have_attribute("data-step", step)
    ann.goto("/shuffling-patience/deal/1/play")
    assert ann.locator("#table").bounding_box() == racing


@pytest.mark.thorough
def test_a_class_plays_is_paused_and_comes_back(new_page):
    teacher = new_page("/10-20-30/deal/1")
    child = new_page(f"/join/{start_class(teacher)}", PHONE)
    control(teacher, "Show, play or puzzles").click()
    teacher.get_by_label("Deal number or link").first.fill("1")
    control(teacher, "Everyone plays").click()
    expect_step(child, 15)
    expect(teacher.locator("[data-player='1']")).to_have_attribute("data-step", "15")
    expect(teacher.locator("#count")).to_have_text("1 present")
    teacher.locator("[data-player='1'] a").click()
    expect_step(teacher, 15)
    for place in ("1.2", "1.3", "1.4"):
        child.locator(f"[data-at='{place}']").click()
    expect(teacher.locator("#table")).not_to_have_attribute("data-step", "15")
    control(teacher, "Everyone").press("Enter")
    control(teacher, "Pause").press("Enter")
    expect(child.get_by_text("Paused")).to_be_visible()
    child.keyboard.press("Escape")
    child.reload()
    expect(child.get_by_text("Paused")).to_be_visible()
    control(teacher, "Carry on").press("Enter")
    expect(child.locator("#hold")).to_be_hidden()
    control(teacher, "Back to the table").press("Enter")
    control(teacher, "End the games").press("Enter")
    expect(child.locator("#controls.following")).to_be_visible()


@pytest.mark.thorough
def test_a_student_votes_with_one_tap(new_page):
    teacher = new_page("/10-20-30/deal/13?rules=free&step=26&ask=open")
    student = new_page(f"/join/{start_class(teacher)}", PHONE)
    student.locator("[data-option='2']").click()
    expect(student.locator("#counted")).to_contain_text("Your answer is in")
    control(teacher, "Reveal").click()
    expect(student.locator("#sentence")).to_have_text("The class takes 7 + 7 + 6.")
