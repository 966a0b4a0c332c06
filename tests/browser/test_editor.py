import pytest
from playwright.sync_api import expect

from tests.browser.acts import control, post


@pytest.fixture
def editor(new_page):
    page = new_page("/healthz")
    for deal in (1, 2, 3):
        post(page, "/lesson/scenes", form={"link": f"/10-20-30/deal/{deal}?step=20"})
    page.goto("/lesson")
    return page


@pytest.mark.parametrize(
    "fail",
    [lambda route: route.abort(), lambda route: route.fulfill(status=502)],
    ids=["cut", "502"],
)
@pytest.mark.thorough
def test_what_cannot_be_saved_says_so_and_is_saved_later(editor, fail):
    editor.route("**/lesson?*", fail)
    editor.locator("textarea").first.fill("Kept")
    expect(editor.get_by_text("Not saved yet")).to_be_visible()
    editor.locator("textarea").first.fill("Kept whole")
    editor.unroute("**/lesson?*")
    expect(editor.get_by_text("Not saved yet")).to_be_hidden()
    expect(editor.locator("#lesson-link")).to_be_enabled()
    editor.reload()
    expect(editor.locator("textarea").first).to_have_value("Kept whole")


def test_copy_just_after_typing_gives_the_new_link(editor):
    editor.locator("textarea").first.fill("Just typed")
    control(editor, "Copy").click()
    expect(control(editor, "Copied")).to_be_visible()
    box = editor.locator("textarea").last
    box.press("ControlOrMeta+v")
    lesson = editor.request.get(box.input_value())
    assert "Just typed" in lesson.text()


def test_the_second_half_of_a_double_click_removes_nothing(editor):
    box = control(editor, "Remove").first.bounding_box()
    editor.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(editor.locator("textarea")).to_have_count(2)
    editor.wait_for_load_state()
    control(editor, "Remove").first.hover()
    editor.mouse.down(click_count=2)
    editor.mouse.up(click_count=2)
    control(editor, "Undo").click()
    expect(editor.locator("textarea")).to_have_count(3)


def test_a_tab_that_is_out_of_date_says_so_and_keeps_what_was_typed(editor):
    other = editor.context.new_page()
    other.goto(editor.url)
    with other.expect_response(lambda answer: answer.request.method == "POST"):
        other.locator("textarea").first.fill("Theirs")
    editor.locator("textarea").first.fill("Mine")
    expect(editor.get_by_role("alert")).to_contain_text("“Theirs”")
    expect(editor.locator("textarea").first).to_have_value("Mine")
    editor.get_by_label("Steps").first.press("Enter")
    with editor.expect_navigation():
        control(editor, "Save mine").click()
    other.reload()
    expect(other.locator("textarea").first).to_have_value("Mine")
