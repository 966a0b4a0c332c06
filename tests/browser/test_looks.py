from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from tests.browser.acts import SIZES, control, expect_step, layout_faults, post, small_cards

CROWDED = [
    "/10-20-30/deal/240?step=529",
    "/10-20-30/deal/168?step=117",
    "/shuffling-patience/deal/33?step=20",
    "/shuffling-patience/deal/33?step=end",
    "/shuffling-patience/deal/93?step=end",
]


def picture(page, clip=None):
    return Image.open(BytesIO(page.screenshot(clip=clip))).convert("L")


def rank_height(page, card):
    """The rows of ink in a card's top left corner, as drawn on the screen."""
    box = card.bounding_box()
    unit = box["width"] / 100
    corner = {"x": box["x"] + 10 * unit, "y": box["y"] + 4 * unit}
    ink = picture(page, corner | {"width": 28 * unit, "height": 40 * unit}).point(lambda v: v < 150)
    _, top, _, bottom = ink.getbbox()
    return bottom - top


@pytest.mark.thorough
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_crowded_tables_fit_and_their_ranks_can_be_read(new_page, size):
    page = new_page("/", size, reduced_motion="reduce")
    for link in CROWDED:
        page.goto(link, wait_until="networkidle")
        assert layout_faults(page) == [], link
        page.evaluate("document.querySelector('.board').classList.remove('has-match')")
        cards = page.locator("[data-pile]:not(.grid .has-match) > .held:not(.matched) .card").all()
        assert 14 <= rank_height(page, cards[0]) < 0.39 * cards[0].bounding_box()["width"]
        assert rank_height(page, cards[-1]) >= 14


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_the_controls_never_move(new_page, size):
    page = new_page("/10-20-30/deal/11613", size)

    def boxes():
        return [page.locator(part).bounding_box() for part in ("#table", "#sentence", "#next")]

    before = boxes()
    control(page, "End").click()
    expect_step(page, 99)
    assert boxes() == before


@pytest.mark.parametrize("link", [CROWDED[1], CROWDED[2]])
def test_the_highlight_is_plain_in_greyscale(new_page, link):
    page = new_page(link, reduced_motion="reduce")
    page.wait_for_load_state("networkidle")
    box = page.locator("[data-highlight] .card").last.bounding_box()
    edge = {"x": box["x"] - 6, "y": box["y"] + 20, "width": 10, "height": 30}
    highlighted = picture(page, edge)
    page.evaluate("document.querySelectorAll('.matched').forEach(c => c.className = 'held')")
    assert ImageStat.Stat(ImageChops.difference(highlighted, picture(page, edge))).mean[0] > 60


#: Sixteen piles, the corners, a cover of a cover, and a deck that ends in mid-cover.
COVERS = ["33?step=20", "157?step=6", "69?step=7", "2?step=end"]


@pytest.mark.thorough
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_covered_cards_can_be_read_in_their_places_and_are_the_brightest(new_page, size):
    page = new_page("/healthz", size, reduced_motion="reduce")
    for link in ["stack?cards=4H+7S", *(f"deal/{cover}" for cover in COVERS)]:
        page.goto(f"/shuffling-patience/{link}")
        if "stack" in link:
            page.goto(page.url + "?step=3")
        assert layout_faults(page) == [], link
        screen = picture(page)
        places, covered, rest, plates = (
            page.locator(selector).evaluate_all(BOXES)
            for selector in (".pile.has-match", ".board .matched", UNMATCHED, ".total, .number")
        )
        assert covered == places, link
        bands = [(left, top, right, top + 0.4 * (right - left)) for left, top, right, _ in covered]
        assert not [(a, b) for a in bands for b in rest + plates if overlap(a, b)], link
        others = page.locator(".pile:not(.has-match) .card").evaluate_all(BOXES)
        corners = [(left + 8, top + 8, left + 24, top + 24) for left, top, *_ in others]
        lit, dim = ([screen.crop(box).getextrema()[1] for box in some] for some in (bands, corners))
        assert min(lit) > max(dim, default=0) + 60, link


UNMATCHED = ".board .held:not(.matched) .card"
BOXES = """parts => parts.map((part) => part.getBoundingClientRect())
    .map((box) => [box.left, box.top, box.right, box.bottom].map(Math.round))"""


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


@pytest.mark.parametrize("size", [(667, 320), (320, 568), (320, 256), (800, 600)], ids=str)
@pytest.mark.thorough
def test_odd_screens(new_page, size):
    page = new_page("/healthz", size, reduced_motion="reduce")
    for link in (CROWDED[1], CROWDED[2], "/shuffling-patience/deal/999999999999999"):
        page.goto(link)
        assert layout_faults(page) == [], link
        number = page.locator("#heading small")
        assert number.evaluate("n => n.scrollWidth <= n.clientWidth"), link


def test_a_phone_labels_the_judges_line(new_page):
    page = new_page("/10-20-30/deal/1?step=end", SIZES[0])
    assert page.get_by_text("A program would print").is_visible()


def test_automatic_dark_mode_leaves_the_table_alone(new_page):
    page = new_page(CROWDED[1], color_scheme="dark", reduced_motion="reduce")
    page.wait_for_load_state("networkidle")
    light = picture(page)
    dark_mode = page.context.new_cdp_session(page)
    dark_mode.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert ImageStat.Stat(ImageChops.difference(light, picture(page))).mean[0] < 0.05


def test_forced_colours_keep_the_marks(new_page):
    page = new_page(CROWDED[1], forced_colors="active", reduced_motion="reduce")
    for marked in (".next > .number", ".rule-list [aria-current]"):
        shown = picture(page, page.locator(marked).bounding_box())
        # Light letters on a dark ground, where all else is dark on light.
        assert ImageStat.Stat(shown).median[0] < 128, marked
        width, height = shown.size
        assert shown.crop((width // 3, height // 4, 2 * width // 3, height)).getextrema()[1] > 200


@pytest.mark.parametrize("size", [(390, 720), (1366, 768)], ids=str)
@pytest.mark.parametrize(
    ("link", "steps"),
    [
        ("/shuffling-patience/deal/33", (1, 5, 20, 33)),
        ("/shuffling-patience/deal/33/play", (7, 18)),
        ("/10-20-30/deal/1", (0, 50, 97)),
    ],
)
def test_cards_keep_their_size_and_place(new_page, size, link, steps):
    page, seen = new_page("/healthz", size, reduced_motion="reduce"), set()
    for step in steps:
        page.goto(f"{link}?step={step}")
        seen.add(tuple(page.locator(".pile").first.evaluate_all(BOXES)[0][:3]))
    assert len(seen) == 1


@pytest.mark.parametrize(
    ("size", "link", "strips", "small", "folds"),
    [
        ((1366, 768), "168?step=117", 5, 2, 0),
        ((1366, 768), "240?step=529", 0, 1, 0),
        ((390, 720), "240?step=529", 0, 0, 1),
    ],
)
def test_a_pile_folds_only_what_does_not_fit(new_page, size, link, strips, small, folds):
    page = new_page(f"/10-20-30/deal/{link}", size, reduced_motion="reduce")
    width = page.locator(".pile > .held").first.bounding_box()["width"]
    firsts = page.locator(".middle > .fold + .held").evaluate_all(BOXES)
    shown = [right - left > width / 2 for left, top, right, bottom in firsts if bottom > top]
    assert (shown.count(True), shown.count(False)) == (strips, small)
    assert page.locator(".middle .fold:visible").count() == folds


def test_panels_follow_a_dark_device_except_on_a_projector(new_page):
    page = new_page(CROWDED[1], color_scheme="dark", reduced_motion="reduce")

    def ground():
        return ImageStat.Stat(picture(page, page.locator("#sentence").bounding_box())).median[0]

    assert ground() < 60
    page.evaluate("document.documentElement.classList.add('projector')")
    assert ground() > 240


def test_a_win_takes_the_empty_table_and_offers_the_next_deal(new_page):
    page = new_page("/10-20-30/deal/939?step=44")
    control(page, "Next").click()
    expect(page.locator(".cleared")).to_be_visible()
    expect(page.locator("[data-highlight]").first).to_be_hidden()
    assert page.locator(".judge-line samp").inner_text() == "Win : 39"
    control(page, "Next deal").click()
    expect(control(page, "Pause")).to_be_visible()


@pytest.mark.parametrize(
    ("link", "least"),
    [
        *((link, 64) for link in CROWDED),
        ("/10-20-30/deal/11613?step=99", 64),
        ("/10-20-30/deal/240/play?rules=book&step=528", 64),
        ("/10-20-30/deal/168?step=116&ask=reveal", 64),
        ("/shuffling-patience/deal/33/play?step=18", 64),
        ("/shuffling-patience/rules/deck-ends?step=30", 64),
        ("/10-20-30/round/108?level=3", 84),
        ("/shuffling-patience/round/2", 84),
    ],
)
@pytest.mark.thorough
def test_the_cards_that_matter_are_large_on_a_phone(new_page, link, least):
    page = new_page(link, (390, 720), reduced_motion="reduce")
    assert page.locator(".board .held:visible").count()
    assert small_cards(page, least) == []


@pytest.mark.parametrize("size", [(390, 720), (1024, 768), (1920, 1080)], ids=str)
@pytest.mark.parametrize("caption", ["Wide words come. " * 11 + "Wide words go", "盖" * 200])
@pytest.mark.thorough
def test_the_longest_caption_shows_whole(new_page, size, caption):
    page = new_page("/healthz", size, reduced_motion="reduce")
    post(page, "/lesson/scenes", form={"link": "/shuffling-patience/deal/33?step=19"})
    page.goto("/lesson")
    page.locator("textarea").fill(caption)
    control(page, "Open").click()
    control(page, "Next").click()
    expect_step(page, 20)
    page.evaluate(
        "wide => document.documentElement.classList.toggle('projector', wide)", size[0] > 999
    )
    words = page.locator("#lesson p")
    assert words.inner_text() == caption
    assert words.evaluate("p => p.scrollHeight <= p.clientHeight + 1")
    assert layout_faults(page) + small_cards(page, 64) == []


def test_a_draw_shows_its_last_match_and_then_the_comparison(new_page):
    page = new_page("/10-20-30/deal/11613?step=99", (390, 720))
    assert (page.locator("[data-highlight]:visible").count(), small_cards(page, 64)) == (3, [])
    assert page.locator(".compared").is_hidden()
    page.get_by_text("Compare the two").click()
    assert page.locator(".compared").is_visible()


def test_every_way_in_is_on_a_phones_first_screen(new_page):
    page = new_page("/", (390, 720))
    ways = page.locator(".game a, .ways-in :is(a, input)").evaluate_all(BOXES)
    assert len(ways) == 11
    assert max(bottom for *_, bottom in ways) <= 720


@pytest.mark.thorough
def test_no_menu_has_more_than_eight_entries(new_page):
    page = new_page("/", (390, 720))
    room = post(page, "/class", form={"link": "/10-20-30/deal/1"}).url.partition("#")[0]
    pages = ("deal/1", "deal/245/play", "rules", "round/1", "odds")
    for link in (room, *(f"/10-20-30/{one}" for one in pages)):
        page.goto(link)
        page.locator(".menu summary").click()
        assert 1 <= page.locator(".menu .item:visible").count() <= 8, link
