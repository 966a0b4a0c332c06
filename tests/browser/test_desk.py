from playwright.sync_api import expect

from tests import course
from tests.browser.acts import control
from tests.known import CASES, TYPED


def test_typing_in_a_box_replaces_its_upload(new_page):
    page = new_page("/10-20-30/judge")
    page.get_by_label("Or upload the input").set_input_files(TYPED / "246-powershell.in")
    page.get_by_label("Or upload the output").set_input_files(TYPED / "178.expected")
    page.locator("#output").fill((TYPED / "246.expected").read_text())
    page.locator("#desk button").click()
    expect(page.locator(".finding")).to_contain_text("All correct")


def test_the_boxes_outlast_a_change_of_language_but_an_output_is_one_games(new_page):
    page = new_page("/10-20-30/judge")
    page.locator("#input").fill("my decks")
    page.locator("#output").fill("my answers")
    page.locator(".tabs a").last.click()
    expect(page.locator("#input")).to_have_value("my decks")
    expect(page.locator("#output")).to_have_value("")
    page.goto(page.url.replace("shuffling-patience", "10-20-30"))
    page.get_by_role("link", name="Put it in the box").click()
    page.get_by_role("button", name="中文").first.click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator("#output")).to_have_value("my answers")


def test_a_course_is_settled_and_its_feedback_arrives(new_page):
    page = new_page("/10-20-30/judge?pack=1")
    page.get_by_label("Or upload the output").set_input_files(CASES / "courses" / "names.zip")
    page.locator("#desk button").click()
    page.get_by_role("button", name="Count this one").first.click()
    expect(page.locator("#row-1")).to_contain_text("Correct")
    with page.expect_download() as coming:
        page.get_by_role("button", name="Feedback for each student").dblclick()
    assert coming.value.suggested_filename == "feedback.zip"
    expect(page.locator("#zipping")).to_contain_text("7 of 7")


def test_a_double_click_picks_one_file_and_leaves_the_rest_of_the_page_alone(new_page):
    page = new_page("/10-20-30/judge")
    files = {
        f"S{n}_{n}_assignsubmission_file/{name}": text
        for n in range(12)
        for name, text in (("out.txt", course.RIGHT), ("old.txt", course.NO_CHAINS))
    }
    page.locator("#input").fill(course.PACK)
    upload = {"name": "a.zip", "mimeType": "application/zip", "buffer": course.zipped(files)}
    page.locator("[name=output_file]").set_input_files(upload)
    control(page, "Judge").click()
    page.locator("[name=no_decks]").check()
    page.locator("#only").fill("o*")
    control(page, "Count this one").first.click()
    expect(page.locator("#row-1")).to_contain_text("Correct")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator("[name=no_decks]")).to_be_checked()
    expect(page.locator("#only")).to_have_value("o*")
    control(page, "Mark again").press("Enter")
    page.wait_for_event("load")
    expect(control(page, "Undo")).to_have_count(1)
