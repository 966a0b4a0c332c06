import shutil
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.acts import control, expect_step, post, save_from
from tests.servers import ROOT, Server, patched_command
from tests.systems import needs_a_network


def start_class(teacher):
    started = post(teacher, "/class", form={"link": "/10-20-30/deal/13?step=26"})
    room = started.url.partition("#")[0]
    return room, room.replace("/class/", "/join/")


def expect_the_round_to_reach(student, teacher, room):
    post(teacher, f"{room}/change", form={"game": "10-20-30", "level": "1"})
    control(student, "No match").click()
    expect(student.locator("[data-verdict]")).to_be_visible()


@needs_a_network
@pytest.mark.thorough
def test_a_phone_joins_by_the_qr_code_once_it_is_let_in(new_page, own_server):
    teacher = new_page("/10-20-30/deal/13?step=26", at=own_server)
    control(teacher, "Start a class").click()
    control(teacher, "Let other devices join").click()
    (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(teacher.locator(".qr-code").screenshot())))
    assert "127.0.0.1" not in code.text
    phone = new_page(code.text, (390, 720))
    expect_step(phone, 26)
    teacher.keyboard.press("Escape")
    control(teacher, "Next").click()
    expect_step(phone, 27)


@pytest.mark.parametrize(
    ("press", "held"), [("Share", "**/share*"), ("Next match", "**/deal/*=16")]
)
@pytest.mark.thorough
def test_a_request_that_hangs_is_given_up_and_made_again(new_page, press, held):
    page = new_page("/10-20-30/deal/1")
    page.clock.install()
    page.route(held, lambda route: None, times=1)
    with page.expect_request(held):
        control(page, press).click()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10.5)
    expect(page.get_by_text("cannot be reached")).to_be_visible()
    page.clock.resume()
    expect(page.locator("dialog[open], [data-step='16']")).to_be_visible()


@pytest.mark.parametrize("script", ["follow.js", "web/page.js", "htmx.min.js"])
@pytest.mark.thorough
def test_a_student_whose_script_did_not_load_gets_the_next_round(new_page, script):
    teacher, student = new_page("/healthz"), new_page("/healthz")
    room, join = start_class(teacher)
    student.route(f"**/{script}", lambda route: route.abort(), times=1)
    student.goto(join)
    student.wait_for_event("load")
    expect_the_round_to_reach(student, teacher, room)


@pytest.mark.thorough
def test_a_tablet_is_handed_on_through_a_cut_network_and_a_double_tap(new_page):
    teacher = new_page("/healthz")
    room, join = start_class(teacher)
    save_from(teacher, room, "60")
    post(teacher, f"{room}?step=26&ask=open")
    tablet = new_page(join, (390, 720), has_touch=True, is_mobile=True)
    tablet.context.set_offline(True)
    control(tablet, "3").tap()
    expect(tablet.get_by_text("cannot be reached")).to_be_visible()
    tablet.context.set_offline(False)
    expect(tablet.locator("#label")).to_contain_text("number 3")
    # With the clock stopped, any second tap is as quick as a double one.
    tablet.clock.set_fixed_time(1)
    tablet.locator("#hand-on").evaluate("button => button.style.translate = '0 300px'")
    box = tablet.locator("#hand-on").bounding_box()
    tablet.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    expect(tablet.locator("#numbers")).to_be_visible()
    tablet.wait_for_load_state()
    tablet.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    control(tablet, "1").tap()
    expect(tablet.locator("#label")).to_have_text("You are number 1")


@pytest.mark.thorough
def test_open_pages_carry_on_across_an_upgrade(new_page, tmp_path):
    for name in ("static", "templates"):
        shutil.copytree(ROOT / name, tmp_path / name)
    command = patched_command(
        tmp_path,
        "import pathlib, webapp.web.rendering as r",
        f"r.ASSETS = pathlib.Path({str(tmp_path)!r})",
    )
    with Server(tmp_path, command=command) as server:
        watcher = new_page("/10-20-30/deal/1", at=server)
        room, join = start_class(watcher)
        student = new_page(join, at=server)
        server.kill()
        with (tmp_path / "static/web/base.css").open("a") as styles:
            styles.write("body { cursor: help; }")
        server.start()
        expect(student.locator("body")).to_have_css("cursor", "help")
        expect_the_round_to_reach(student, watcher, room)
        control(watcher, "Next match").click()
        expect(watcher.locator("body")).to_have_css("cursor", "help")
        expect_step(watcher, 16)
