"""Every kind of page, in the states worth looking at. Each tour yields a name at each stop."""

from playwright.sync_api import expect

from simulation.deals import numbered_deal
from simulation.games import TEN_TWENTY_THIRTY
from tests import wrong_solutions
from tests.browser.acts import post, save_from


def dialog(page, name):
    page.locator(f"[data-dialog={name}]").first.dispatch_event("click")
    expect(page.locator("#dialog")).to_be_visible()
    yield f"{name} dialog"
    page.keyboard.press("Escape")


def links(page, *addresses):
    for address in addresses:
        page.goto(address)
        yield address


def watching(page):
    yield from links(page, "/10-20-30/deal/168?step=117")
    yield from dialog(page, "share")
    yield from dialog(page, "log")
    page.locator(".menu summary").click()
    yield "menu"
    page.locator("#projector").click()
    yield "projector"
    page.locator("#projector").dispatch_event("click")
    yield from links(
        page,
        "/10-20-30/deal/11613?step=end",
        "/shuffling-patience/deal/33?step=20&ask=B",
        "/shuffling-patience/deal/93?step=end",
        "/shuffling-patience/deal/33/embed?step=20",
    )


def playing(page):
    page.goto("/10-20-30/deal/13/play?step=26")
    page.locator("#hint").click()
    expect(page.locator(".remark")).to_be_visible()
    yield "hint"
    for link in (
        "shuffling-patience/deal/318/play?rules=free&step=8",
        "10-20-30/deal/1/play?step=15&beat=90-1-2-3-200",
    ):
        yield from links(page, f"/{link}")
        page.locator("#how-to-play").click()
        yield "how to play"
    yield from links(page, "/10-20-30/deal/549568/play?line=1&step=75")
    yield from dialog(page, "share")
    page.locator("#hint").press("Enter")
    expect(page.locator("#watch")).to_be_visible()
    yield "hint at a choice"
    page.locator("[data-option='1']").press("Enter")
    expect(page.locator("#sentence.miss")).to_be_visible()
    yield "miss"
    page.locator("[data-option='2']").press("Enter")
    expect(page.locator("#table")).to_have_attribute("data-dealt", "70")
    page.locator("[data-option='1']").press("Enter")
    expect(page.locator(".final")).to_be_visible()
    yield "two misses"
    yield from dialog(page, "choice")
    page.goto("/10-20-30/deal/1/play?step=96")
    expect(page.locator("#table")).to_have_attribute("data-outcome", "loss")
    yield "loss"
    page.goto("/10-20-30/deal/939/play?rules=book&step=44")
    for card in page.locator("[data-at]").all():
        card.press("Enter")
    expect(page.locator("#table")).to_have_attribute("data-outcome", "win")
    yield "win"
    yield from dialog(page, "share")
    yield from links(page, "/", "/?day=20261231", "/teachers", "/programmers", "/record")
    page.locator("[formaction='/record']").click()
    expect(page.locator("#record-link")).to_be_visible()
    yield "private link"
    yield from links(page, "/record/" + page.locator("#record-link").input_value()[-32:])


def practising(page):
    for game in ("shuffling-patience", "10-20-30"):
        yield from links(page, f"/{game}/round/2?level=3")
        for card in page.locator("[data-at]").all()[: 3 if game == "10-20-30" else 0]:
            card.press("Enter")
        if game != "10-20-30":
            page.locator("#no-match").click()
        expect(page.locator("[data-verdict]")).to_be_visible()
        yield "verdict"
    for at in range(2, 11):
        post(page, f"/10-20-30/round/2?level=3&at={at}", form={"cards": "none"})
    yield from links(page, "/10-20-30/round/2?level=3")
    yield from dialog(page, "share")
    yield from links(page, "/")


def lessons(page):
    yield from links(
        page,
        "/10-20-30/table/4S5H6D-x-KC-9H-2S-3S-7D-5C8C?point=1.1&real=/10-20-30/deal/1",
        "/10-20-30/rules/priority?ask=open",
        "/10-20-30/rules/draw?step=end",
        "/shuffling-patience/rules/indivisible?step=6",
    )
    yield from dialog(page, "scenes")


def for_programmers(page):
    yield from links(
        page,
        "/10-20-30/deal/11613?step=end&code=1",
        "/10-20-30/rules/no-chains?step=end",
        "/10-20-30/rules/set",
        "/shuffling-patience/rules/rank-order?ask=A",
        "/shuffling-patience/rules/count?step=end",
    )


def a_class(page):
    page.goto("/10-20-30/deal/13?step=26&ask=open")
    page.locator("[formaction='/class']").first.dispatch_event("click")
    code = page.locator("#join-code").inner_text()
    take_over = page.locator("#teacher-link").input_value().partition("/teacher/")[2]
    yield "invitation"
    page.keyboard.press("Escape")
    yield from dialog(page, "change")
    page.goto(f"/join/{code}")
    page.locator("#none").click()
    expect(page.locator("#none")).to_have_attribute("aria-pressed", "true")
    yield "student"
    page.goto(f"/class/{code}")
    page.locator("#reveal").click()
    expect(page.locator("#tally")).to_be_visible()
    yield "tally"
    post(page, f"/class/{code}/change", form={"game": "10-20-30", "level": "1"})
    post(page, f"/join/{code}?round=1&at=1", form={"cards": "none"})
    post(page, "/lesson/scenes", form={"link": "/10-20-30/deal/13?step=26"})
    yield from links(page, f"/class/{code}", f"/class/{code}/results", "/lesson")
    save_from(page, f"/class/{code}", "Ada\nBo")
    yield from links(page, f"/class/{code}/list", f"/join/{code}")
    page.locator("#numbers button").first.click()
    expect(page.locator("#no-match")).to_be_visible()
    yield "seated"
    for phase in ("tapped", "reason"):
        post(page, f"/class/{code}/round?phase={phase}&position=1&sure=1")
        page.goto(f"/class/{code}")
        expect(page.locator("#to-table")).to_be_visible()
        yield f"going over: {phase}"
    yield from links(
        page, f"/teacher/{take_over}", "/teacher", f"/?finished={code}", "/join/AAAAAA"
    )


def together(page):
    page.goto("/")
    page.locator(".friends").click()
    expect(page.locator("#name")).to_be_visible()
    yield "your name"
    page.locator("#name").fill("Wilhelmina Montgomer")
    page.keyboard.press("Enter")
    page.locator("#members summary").click()
    yield "friends"
    page.locator("#start button").click()
    expect(page.locator("#hold")).to_be_visible()
    expect(page.locator("#hold")).to_be_hidden()
    page.locator(".menu summary").click()
    expect(page.locator("#rivals li")).to_be_attached()
    yield "racing"
    room = post(page, "/class", form={"link": "/10-20-30/deal/13?rules=free&step=26&ask=open"}).url
    room = room.partition("#")[0]
    yield from links(page, room.replace("/class/", "/join/"), room)
    page.locator("#reveal").click()
    expect(page.locator(".votes").first).to_be_visible()
    yield "vote"
    post(page, f"{room}/change", form={"game": "10-20-30", "choice": "play", "deals": "each"})
    post(page, room.replace("/class/", "/join/") + "/play")
    post(page, f"{room}/more?games=100&before=0")
    yield from links(page, f"{room}/results", room)
    page.locator("[data-player] a").click()
    expect(page.locator("#to-everyone")).to_be_visible()
    yield "on the board"


def documents(page):
    judge_input = TEN_TWENTY_THIRTY.format.input(list(map(numbered_deal, range(1, 9))))
    page.goto("/10-20-30/judge")
    page.locator("#input").fill(judge_input)
    page.locator("#output").fill(wrong_solutions.solve("246", judge_input, "No chains"))
    page.locator("#desk button").click()
    expect(page.locator(".diagnosis")).to_be_visible()
    yield "diagnosis"
    for game in ("10-20-30", "shuffling-patience"):
        page.goto(f"/{game}/odds?deals=100")
        page.locator("#figures summary").click()
        yield f"odds of {game}"
    yield from links(page, "/shuffling-patience/find?piles_to=9", "/10-20-30/deal/none")


TOURS = [watching, playing, practising, lessons, for_programmers, a_class, together, documents]
