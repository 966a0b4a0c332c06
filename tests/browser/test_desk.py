from playwright.sync_api import expect

from tests.known import TYPED


def test_typing_in_a_box_replaces_its_upload(new_page):
    page = new_page("/10-20-30/judge")
    page.get_by_label("Or upload the input").set_input_files(TYPED / "246-powershell.in")
    page.get_by_label("Or upload the output").set_input_files(TYPED / "178.expected")
    page.locator("#output").fill((TYPED / "246.expected").read_text())
    page.locator("#desk button").click()
    expect(page.locator(".finding")).to_contain_text("All correct")


def test_the_boxes_outlast_a_change_of_game_or_language_and_a_typo(new_page):
    page = new_page("/10-20-30/judge")
    page.locator("#input").fill("my decks")
    page.locator("#output").fill("my answers")
    page.locator(".tabs a").last.click()
    page.get_by_label("Stacked deck").fill("7X")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator("#input")).to_have_value("my decks")
    page.get_by_role("link", name="Put it in the box").click()
    page.get_by_role("button", name="中文").first.click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator("#output")).to_have_value("my answers")
