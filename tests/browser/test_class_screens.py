"""Every screen of a class follows it, and no stray press reveals a question."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from simulation import limits
from tests.browser.acts import (
    control,
    expect_step,
    from_menu,
    layout_faults,
    post,
    save_from,
    start_class,
    wait_until_idle,
)
from tests.rounds import answers_to, named
from tests.systems import needs_a_network
from webapp.web.addresses import lan_hosts

PHONE = (360, 640)


def other_tab(page, link):
    tab = page.context.new_page()
    tab.goto(link)
    return tab


@pytest.mark.thorough
def test_the_projector_results_and_phones_follow_her_other_tabs(new_page):
    projector = new_page("/10-20-30/deal/13?step=25")
    code = start_class(projector)
    early = new_page(f"/join/{code}", PHONE)
    expect(early.locator("#label")).to_have_text("You are number 1")
    results, tab = (other_tab(projector, f"/class/{code}/{page}") for page in ("results", "list"))
    tab.locator("#names").fill("Name\tYear\nAnn\t4\nBen\t4\nCy\t4")
    control(tab, "Preview").click()
    tab.get_by_label("Cy 4").uncheck()
    expect(tab.locator("#new")).not_to_contain_text("Cy")
    control(tab, "Save").click()
    expect(tab.locator("[data-seat]")).to_have_count(2)
    expect(results.locator("#progress-table")).to_contain_text("Ben")
    expect(early.locator("#label")).to_be_empty()
    control(projector, "What happens next?").click()
    control(early, "2").click()
    expect(early.locator("#label")).to_have_text("You are number 2")

    results.get_by_text("Start a round").click()
    control(results, "Level 1").first.click()
    expect(projector.locator("#scoreboard")).to_be_visible()
    control(early, "Yes").click()
    control(early, "No match").click()
    expect(projector.locator("#progress")).to_contain_text("Begun: 1")
    expect(results.locator("#progress-table .part")).to_be_visible()

    control(tab, "Allow another device").click()
    late = new_page(f"/join/{code}", PHONE)
    late.locator("[value='2']").click()
    expect(early.get_by_text("picked on another device")).to_be_visible()
    post(tab, f"/class/{code}/end")
    for page in (early, late, results, projector):
        expect(page.get_by_text("class has ended").first).to_be_visible()


def test_no_stray_press_reveals_a_question(new_page):
    teacher = new_page("/10-20-30/rules/last-three?step=end")
    code = start_class(teacher)

    def is_still_open():
        wait_until_idle(teacher)
        return 'id="reveal"' in teacher.request.get(f"/class/{code}").text()

    teacher.locator("#next").dblclick(delay=100)
    expect(teacher.locator("#reveal")).to_be_visible()
    assert is_still_open()
    teacher.keyboard.press("Space")
    assert is_still_open()
    teacher.context.set_offline(True)
    control(teacher, "Reveal").click()
    expect(teacher.get_by_text("cannot be reached")).to_be_visible()
    teacher.context.set_offline(False)
    assert is_still_open()
    control(teacher, "Reveal").click()
    control(teacher, "Ask again").click()
    expect(teacher.locator("#reveal")).to_be_visible()


@needs_a_network
@pytest.mark.thorough
def test_a_restart_that_shuts_phones_out_is_told_and_finishing_shuts_them_out(new_page, own_server):
    teacher = new_page("/10-20-30/deal/13?step=25", at=own_server)
    control(teacher, "Start a class").click()
    code = teacher.locator("#join-code").inner_text()
    control(teacher, "Let other devices join").click()
    expect(teacher.locator(".qr-code")).to_be_visible()
    control(teacher, "Close").click()
    phone = new_page(f"http://{lan_hosts()[0]}:{own_server.port}/join/{code}", PHONE, at=own_server)
    own_server.kill()
    own_server.start()
    teacher.locator("#shut-out button").click()
    expect(teacher.locator("#shut-out")).to_be_hidden()
    control(teacher, "Next").click()
    expect_step(phone, 26)
    teacher.context.clear_cookies(name="this_computer")  # as closing the browser does
    from_menu(teacher, "Finish for today")
    expect(phone.get_by_text("finished for today")).to_be_visible()
    expect(teacher.locator(".unfinished")).to_contain_text("Finished for today")
    assert "Let other devices join" in teacher.request.get(f"/class/{code}/invite").text()


def class_with_a_list(new_page, **options):
    teacher = new_page("/10-20-30/deal/13?step=26", **options)
    code = start_class(teacher)
    save_from(teacher, f"/class/{code}", "Ann\nBen\nCy")
    return teacher, code


def seated(new_page, code, number, **options):
    tablet = new_page(f"/join/{code}", PHONE, **options)
    control(tablet, number).click()
    expect(tablet.locator("#label")).to_have_text(f"You are number {number}")
    return tablet


@pytest.mark.thorough
def test_a_tablet_left_open_overnight_asks_before_anyone_answers(new_page, own_server):
    teacher, code = class_with_a_list(new_page, at=own_server)
    control(teacher, "What happens next?").click()
    tablet = seated(new_page, code, "3", at=own_server)
    tablet.clock.install()
    tablet.reload()
    wait_until_idle(tablet)
    night = 3600 * limits.SEAT_HOURS + 1
    with closing(sqlite3.connect(own_server.database)) as database, database:
        database.execute("UPDATE devices SET since = since - ?", [night])
    tablet.clock.set_system_time(tablet.evaluate("Date.now()") / 1000 + night)
    expect(tablet.locator("h1")).to_have_text("Tap your number")
    expect(tablet.locator("#live .warning")).to_have_count(0)


@pytest.mark.thorough
def test_a_device_with_no_number_watches_and_is_asked_only_to_answer(new_page):
    teacher, code = class_with_a_list(new_page)
    onlooker = new_page(f"/join/{code}", PHONE)
    expect_step(onlooker, 26)
    control(teacher, "What happens next?").click()
    expect(onlooker.locator("h1")).to_have_text("Tap your number")
    ann, ben = (seated(new_page, code, number) for number in "12")
    control(teacher, "Reveal").click()
    expect(onlooker.locator("#tally")).to_be_visible()

    post(teacher, f"/class/{code}/change", form={"game": "10-20-30", "number": "/10-20-30/round/5"})
    control(ann, "Yes").click()
    expect(ann.locator("#no-match")).to_be_visible()
    for at in range(1, 11):
        post(ann, f"/join/{code}?round=1&at={at}", form={"cards": "none"})
    expect(ben.locator("h1")).to_have_text("Are you still number 2?")
    expect(onlooker.locator("h1")).to_have_text("Tap your number")
    teacher.locator("#most-missed:not([aria-disabled])").click()
    for page in (ben, onlooker):
        expect(page.locator(".choice").first).to_be_visible()


@pytest.mark.thorough
def test_only_a_press_reopens_a_class(new_page):
    teacher = new_page("/10-20-30/deal/13?step=26")
    code = start_class(teacher)

    def expect_it_to_stay_finished():
        expect(control(teacher, "Carry on")).to_be_visible()
        teacher.wait_for_load_state()
        wait_until_idle(teacher)
        assert teacher.request.get(f"/join/{code}/now").json()["is_finished"]

    from_menu(teacher, "Finish for today")
    expect(teacher.locator(".unfinished")).to_contain_text("Finished for today")
    teacher.go_back()
    expect_it_to_stay_finished()
    teacher.goto("/")
    teacher.locator(".unfinished").get_by_role("link", name="Results").click()
    teacher.locator(".way-back").click()
    expect_it_to_stay_finished()
    control(teacher, "Carry on").dblclick()
    expect(teacher.locator("#finished-today")).to_be_hidden()


@pytest.mark.thorough
def test_a_student_sees_which_answer_counts(new_page):
    join = f"/join/{start_class(new_page('/10-20-30/deal/13?step=26&ask=open'))}"
    phone = new_page(join, (360, 560))
    counted = phone.locator("#counted")
    expect(counted).to_have_text("You have not answered yet.")
    expect(phone.locator("#label")).to_contain_text("You are number")
    older = other_tab(phone, join)
    for place in ("3.1", "3.2", "3.5"):
        phone.locator(f"[data-at='{place}']").click()
    expect(counted).to_have_text(re.compile(r"Your answer is in: A♦\s\+\s3♦\s\+\s6♦$"))
    whole = counted.inner_text()
    phone.locator("[data-at='3.4']").click()
    assert (counted.inner_text(), layout_faults(phone)) == (whole, [])
    phone.context.set_offline(True)
    control(phone, "No match").dblclick()
    expect(phone.get_by_text("cannot be reached")).to_be_visible()
    assert counted.inner_text() == whole
    phone.context.set_offline(False)
    expect(counted).to_have_text("Your answer is in: No match")
    older.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(older.locator("#counted")).to_have_text("Your answer is in: No match")


@pytest.mark.thorough
def test_another_separator_brings_its_own_ticks(new_page):
    teacher = new_page("/10-20-30/deal/13")
    teacher.goto(f"/class/{start_class(teacher)}/list")
    teacher.locator("#names").fill("Ann 5B\nBen 5B\nCy 5B")
    control(teacher, "Preview").click()
    teacher.get_by_label("Cy 5B").uncheck()
    expect(teacher.locator("#new")).not_to_contain_text("Cy")
    teacher.get_by_label("Separator").select_option("space")
    expect(teacher.locator("[name=column]")).to_have_count(2)
    control(teacher, "Save").dblclick()
    expect(teacher.locator("[data-seat] .name")).to_have_text(["Ann", "Ben", "Cy"])


@pytest.mark.thorough
def test_names_added_one_after_another_all_arrive(new_page):
    teacher, code = class_with_a_list(new_page)
    teacher.goto(f"/class/{code}/list")
    box, held = teacher.get_by_label("One more student"), []
    teacher.route("**/students", lambda route: held.append(route), times=1)
    box.click()
    teacher.keyboard.type("Dee\nEv", delay=50)
    held[0].continue_()
    expect(box).to_have_value("Ev")
    teacher.keyboard.type("e")
    control(teacher, "Add").dblclick()
    expect(teacher.locator("[data-seat] .name")).to_have_text(["Ann", "Ben", "Cy", "Dee", "Eve"])
    expect(box).to_have_value("")
    box.evaluate("box => box.removeAttribute('maxlength')")
    box.fill(too_long := "x" * (limits.NAME_CHARACTERS + 1))
    box.press("Enter")
    expect(teacher.get_by_text("A name has at most")).to_be_visible()
    expect(box).to_have_value(too_long)


@pytest.mark.thorough
def test_the_scoreboards_labels_keep_apart(new_page):
    teacher = new_page("/10-20-30/deal/13")
    code = start_class(teacher)
    post(teacher, f"/class/{code}/change", form={"game": "10-20-30", "number": "/10-20-30/round/5"})
    phone = new_page(f"/join/{code}", PHONE)
    for at, match in enumerate(answers_to("10-20-30", 5), 1):
        post(phone, f"/join/{code}?round=1&at={at}", form={"cards": named(match)})
    teacher.reload()
    expect(teacher.locator(".bars b")).to_have_text(["100%"] * 10)
    for width in (320, 360, 480, 600, 1920):
        teacher.set_viewport_size({"width": width, "height": 640})
        spills = "bars => bars.filter(bar => bar.scrollWidth > bar.clientWidth).length"
        assert teacher.locator(".bars li").evaluate_all(spills) == 0, width
