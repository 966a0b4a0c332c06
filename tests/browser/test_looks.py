from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.browser.acts import SIZES, control, expect_step, layout_faults

CROWDED = [
    "/10-20-30/deal/240?step=529",
    "/10-20-30/deal/168?step=117",
    "/10-20-30/deal/11613?step=end",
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


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_crowded_tables_fit_and_their_ranks_can_be_read(new_page, size):
    page = new_page("/", size, reduced_motion="reduce")
    for link in CROWDED:
        page.goto(link, wait_until="networkidle")
        assert layout_faults(page) == [], link
        cards = page.locator("[data-pile] .held:not(.matched) .card").all()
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


@pytest.mark.parametrize("link", [CROWDED[1], CROWDED[3]])
def test_the_highlight_is_plain_in_greyscale(new_page, link):
    page = new_page(link, reduced_motion="reduce")
    page.wait_for_load_state("networkidle")
    box = page.locator("[data-highlight] .card").last.bounding_box()
    edge = {"x": box["x"] - 6, "y": box["y"] + 20, "width": 10, "height": 30}
    highlighted = picture(page, edge)
    page.evaluate("document.querySelectorAll('.matched').forEach(c => c.className = 'held')")
    assert ImageStat.Stat(ImageChops.difference(highlighted, picture(page, edge))).mean[0] > 60
