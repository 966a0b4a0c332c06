import re
from base64 import b64decode
from http.cookiejar import CookieJar
from io import BytesIO
from urllib.request import HTTPCookieProcessor, build_opener

import pytest
from pypdf import PdfReader
from selenium.webdriver import ActionChains, Keys

from simulation.deals import numbered_deal
from simulation.games import SHUFFLING_PATIENCE
from simulation.timeline import play
from tests.classes import form_to_save
from tests.elements import parsed
from tests.rounds import answers_to


def test_watching(visit):
    visit.open("/shuffling-patience/deal/33?step=19")
    assert not visit.find(".too-old").is_displayed()
    visit.click("#next")
    visit.expect_step(20)
    assert visit.size("[data-highlight]")["width"] > 40
    assert visit.wait("document.querySelector('.scrub img').complete")
    visit.click("#end")
    assert visit.find("#table[data-outcome=win]")


def test_the_table_and_the_address_keep_up_with_quick_steps(visit):
    visit.open("/10-20-30/deal/10164")
    # Drawn in software, the cards would slow the steps to below the rate at which WebKit throws.
    visit.run("document.getElementById('stage').style.display = 'none'")
    visit.run("for (let press = 0; press < 160; press++) document.getElementById('next').click()")
    for step in range(20, 161, 20):
        visit.wait(f"document.getElementById('table').dataset.step >= {step}")
    assert visit.wait("location.search === '?step=160'")


def test_the_slider_and_the_table_end_up_together(visit):
    visit.open("/10-20-30/deal/10164")
    drag = ActionChains(visit.driver, duration=0).click_and_hold(visit.find("#scrubber"))
    for _ in range(130):
        drag.move_by_offset(2, 0).pause(0.01)
    drag.release().send_keys(Keys.ARROW_RIGHT).perform()
    assert visit.wait(
        "scrubber.value > 1300 && document.getElementById('table').dataset.step === scrubber.value"
        " && location.search === '?step=' + scrubber.value"
    )


def test_playing(visit):
    visit.open("/shuffling-patience/deal/33/play?rules=book&step=26")
    visit.click("#introduction[open] button")
    for moment in list(play(SHUFFLING_PATIENCE.rules, numbered_deal(33)))[27:]:
        cards = moment.step.match.cards if moment.step.match else ()
        for target in [f"button[data-card='{card}']" for card in cards]:
            visit.wait("!document.getAnimations().some((motion) => motion.playState === 'running')")
            visit.click(target)
        visit.wait(f"document.getElementById('table').dataset.step >= {moment.number}")
    assert visit.find("#game").get_attribute("data-slips") == "0"


def test_sharing(visit):
    visit.open("/10-20-30/deal/1?step=3")
    visit.click("#next")
    visit.click("[data-dialog=share]")
    link = visit.find("dialog[open] #share-link").get_attribute("value")
    assert link.endswith("/10-20-30/deal/1?step=4")
    visit.driver.get(link)
    visit.expect_step(4)


def test_following_a_class(visit):
    teacher = build_opener(HTTPCookieProcessor(CookieJar()))
    room = teacher.open(f"{visit.url}/class", b"link=/10-20-30/deal/13?step=25").url.partition("#")[
        0
    ]
    visit.open(re.sub(".*/class", "/join", room))
    visit.expect_step(25)
    teacher.open(f"{room}?step=26&ask=open", b"")
    for place in ("3.1", "3.2", "3.5"):
        visit.click(f"[data-at='{place}']")
    visit.find("[data-at='3.5'].own")
    teacher.open(f"{room}?step=26&ask=reveal", b"")
    assert visit.find(".answer.own .votes-on").text == "1"


def saved(visit, folder, link):
    file = folder / "file.html"
    file.write_bytes(build_opener().open(f"{visit.url}/export?link={link}").read())
    return file


@pytest.mark.parametrize("sandboxed", [False, True])
def test_a_saved_deal(visit, tmp_path, sandboxed):
    file = saved(visit, tmp_path, "/shuffling-patience/deal/33?step=19")
    if sandboxed:
        file = tmp_path / "course.html"
        file.write_text('<iframe sandbox="allow-scripts" src="file.html" width=900 height=550>')
    visit.driver.get(file.as_uri())
    if sandboxed:
        visit.driver.switch_to.frame(0)
    visit.click("#next")
    visit.expect_step(20)
    assert visit.run("return document.querySelector('[data-highlight] use').getBBox().width") > 90
    assert visit.run("return performance.getEntriesByType('resource').length") == 0


def test_a_saved_round(visit, tmp_path):
    visit.driver.get(saved(visit, tmp_path, "/10-20-30/round/2").as_uri())
    for at in range(1, 11):
        visit.find(f"#table[data-question='{at}']")
        visit.click("#no-match")
        visit.find("[data-verdict]")
        visit.click("#next")
    without = sum(not match for match in answers_to("10-20-30", 2))
    assert visit.find("[data-score]").get_attribute("data-score") == str(without)


def test_a_class_round(visit):
    teacher = build_opener(HTTPCookieProcessor(CookieJar()))
    room = teacher.open(f"{visit.url}/class", b"link=/10-20-30/deal/13").url.partition("#")[0]
    teacher.open(f"{room}/list", form_to_save("Ann\nBen").encode())
    visit.open(re.sub(".*/class", "/join", room))
    visit.expect_step(0)
    teacher.open(f"{room}?step=26&ask=open", b"")
    visit.click("#numbers [value='2']")
    visit.expect_step(26)
    teacher.open(f"{room}/change", b"game=10-20-30&number=/10-20-30/round/2")
    visit.click("#still [value='2']")
    for at, match in enumerate(answers_to("10-20-30", 2), 1):
        visit.find(f"#table[data-question='{at}']")
        for target in [f"[data-card='{card}']" for card in match.cards] if match else ["#no-match"]:
            visit.click(target)
        visit.find("[data-verdict=right]")
        visit.click("#next")
    visit.find("[data-score='10']")
    results = parsed(teacher.open(f"{room}/results").read())
    (ben,) = (link.parent.parent for link in results.all("a") if link.text == "2 Ben")
    assert [cell.text for cell in ben.all("td")][:2] == ["", "10"]


def test_a_worksheet_prints_on_one_page_with_its_answers_on_another(visit):
    visit.open("/shuffling-patience/round/1/worksheet?level=3")
    if visit.driver.name == "firefox":
        assert len(PdfReader(BytesIO(b64decode(visit.driver.print_page()))).pages) == 2
    # WebKit's driver cannot print, so the styles for paper are put on the screen, at A4's width.
    visit.run(
        """for (const sheet of document.styleSheets) for (const rule of sheet.cssRules)
            if (rule.media?.mediaText === "print") rule.media.mediaText = "all";
        document.body.style.width = "186mm";"""
    )
    sheet, card = visit.size(".sheet"), visit.size(".puzzles .card")
    assert 0.8 < sheet["height"] / sheet["width"] < 255 / 186
    assert card["width"] > 30
