from playwright.sync_api import expect

from tests.known import TYPED


def test_typing_in_a_box_replaces_its_upload(new_page):
    page = new_page("/10-20-30/judge")
    page.get_by_label("Or upload the input").set_input_files(TYPED / "246-powershell.in")
    page.get_by_label("Or upload the output").set_input_files(TYPED / "178.expected")
    page.locator("#output").fill((TYPED / "246.expected").read_text())
    page.locator("#desk button").click()
    expect(page.locator(".finding")).to_contain_text("All correct")
