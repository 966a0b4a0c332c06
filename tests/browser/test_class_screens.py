"""Every screen of a class follows it, and no stray press reveals a question."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import control, expect_step, from_menu, post, start_class, wait_until_idle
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
    expect(early.get_by_text("has made a class list")).to_be_visible()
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
