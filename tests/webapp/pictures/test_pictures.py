import subprocess
import sys
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageSequence

from simulation import limits, numbered_deal, play
from simulation.games import TEN_TWENTY_THIRTY
from tests.rounds import named
from tests.servers import patience
from tests.systems import needs_to_draw
from tests.visitor import Visitor, inside
from webapp.pictures import making
from webapp.pictures.making import picture
from webapp.pictures.views import worker
from webapp.tables.links import table_at, table_of
from webapp.web.workers import Worker


def marked(piles):
    return [
        (pile.get("data-pile"), *map(card.get, ("data-card", "data-highlight", "data-taken")))
        for pile, cards in piles
        for card in cards
    ]


@pytest.mark.parametrize(
    "deal",
    [
        "10-20-30/deal/939?",
        "10-20-30/deal/11613?",
        "10-20-30/deal/245?rules=free&line=211211&",
        "shuffling-patience/deal/2?",
        "shuffling-patience/deal/93?",
    ],
)
@pytest.mark.thorough
def test_the_picture_has_the_cards_and_highlights_of_the_page_at_every_step(app, visitor, deal):
    with app.test_request_context():
        shown = table_at(f"/{deal}").deal
    for step in range(len(shown.timeline)):
        page = visitor.open(f"/{deal}step={step}")
        svg = ElementTree.fromstring(picture(table_of(shown, step), "svg", False, None))
        on_page = [(pile, pile.all("[data-card]")) for pile in page.all("[data-pile]")]
        drawn = [(pile, pile.findall("*[@data-card]")) for pile in svg.findall("*[@data-pile]")]
        assert marked(drawn) == marked(on_page), step
        assert not [part for part in svg.iter() if part.tag.endswith("text")]


def image_at(visitor, link):
    return Image.open(BytesIO(visitor.client.get(link).data))


@needs_to_draw
def test_a_png_is_cached_stores_nothing_and_is_what_the_command_writes(visitor, site, tmp_path):
    link = "/10-20-30/deal/240/picture.png?step=529"
    answer = visitor.client.get(link)
    assert Image.open(BytesIO(answer.data)).size == (1200, 630)
    assert ("max-age" in answer.headers["Cache-Control"], "Set-Cookie" in answer.headers) == (
        True,
        False,
    )
    assert (
        visitor.client.get(link, headers={"If-None-Match": answer.headers["ETag"]}).status_code
        == 304
    )
    assert not site.database.read("SELECT 1 FROM games")
    assert patience("picture", 246, 240, "--step", 529, "-o", tmp_path / "a.PNG").returncode == 0
    assert (tmp_path / "a.PNG").read_bytes() == answer.data
    assert min(image_at(visitor, f"{link}&theme=light").convert("RGB").getpixel((3, 3))) > 250
    assert patience("picture", 246, 240, "-o", tmp_path / "a.jpg").returncode == 2


@needs_to_draw
def test_a_gif_loops_and_rests_on_the_matches(visitor):
    gif = image_at(visitor, "/10-20-30/deal/1/picture.gif?from=14&step=18")
    rests = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert (gif.info["loop"], rests) == (0, [350, 350, 1400, 350, 2800])


@pytest.mark.parametrize(
    ("query", "cause"),
    [("from=0&step=121", "at most 120 steps"), ("from=9&step=3", "cannot start")],
)
def test_a_stretch_that_cannot_be_made_is_refused(app, visitor, site, query, cause):
    page = visitor.open(f"/10-20-30/deal/10164/picture.gif?{query}")
    assert (page.status, cause in page.text(), inside(app, worker).process.running) == (
        400,
        True,
        None,
    )


def test_a_flood_is_refused_but_what_is_kept_is_served(visitor, monkeypatch):
    visitor.open("/10-20-30/deal/1/picture.svg")
    monkeypatch.setattr(limits, "WAITING_PICTURES", -1)
    assert [visitor.open(f"/10-20-30/deal/{n}/picture.svg").status for n in (1, 2)] == [200, 429]
    assert "at its limit of -1" in visitor.page.text()


def test_the_drawing_libraries_load_only_for_a_picture():
    program = "import sys, webapp.app; sys.exit('PIL' in sys.modules or 'resvg_py' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", program]) == 0


def preview(page):
    return {tag.get("property") or tag.get("name"): tag.get("content") for tag in page.all("meta")}


def test_previews_follow_the_public_url_and_spoil_nothing(make_app):
    visitor, site = Visitor(make_app(public_url="https://cards.example")), "https://cards.example"
    page = visitor.open("/10-20-30/deal/245?rules=free&line=2112&step=31")
    tags = preview(page)
    assert (
        tags["og:image"]
        == tags["twitter:image"]
        == f"{site}/10-20-30/deal/245/picture.png?rules=free&line=2&step=31"
    )
    assert (tags["og:image:alt"], tags["twitter:card"]) == (
        page.text("#sentence"),
        "summary_large_image",
    )
    asked = preview(visitor.open("/10-20-30/deal/245?rules=free&line=2&step=30&ask=open"))
    assert asked["og:image"].endswith("picture.png?rules=free&step=30&ask=open")
    assert "=" not in asked["og:image:alt"] + asked["og:description"]
    assert preview(visitor.open("/10-20-30/deal/245/play"))["og:image"].endswith("step=0&view=play")
    room = visitor.start_class("/10-20-30/deal/13?step=26")
    for link in ("/", "/10-20-30/round/5", room.replace("class", "join"), "/10-20-30/odds?deals=1"):
        tags = preview(visitor.open(link))
        assert (tags["og:url"], tags["og:image"]) == (
            site + link,
            f"{site}/10-20-30/deal/116/picture.png?step=19",
        )


def test_in_play_share_offers_the_present_moment_and_nothing_to_come(visitor):
    query = "rules=free&line=2112&step=101"
    table = visitor.open(f"/10-20-30/deal/245/play?{query}")
    share = visitor.dialog("play/share", f"/10-20-30/deal/245/play?{query}")
    assert visitor.open(share.one("#share-link")["value"]).piles == table.piles
    assert "Deal 245, step 101" not in share.text()
    assert [link["href"].partition("from=")[2] for link in share.all("[href*='.gif']")] == [
        "81&step=101&view=play"
    ]
    assert len(visitor.dialog("share", "/10-20-30/deal/939?step=9").all("[href*='.gif']")) == 2


@pytest.mark.parametrize(
    "link",
    [
        "/10-20-30/deal/939?step=20&ask=open",
        "/10-20-30/deal/245?rules=free&line=2&step=30&ask=reveal",
        "/10-20-30/deal/92/play?step=34",
        "/10-20-30/rules/saved?step=73&ask=open",
        "/10-20-30/rules/loss?step=96",
        "/shuffling-patience/deal/33/play?step=18",
        "/shuffling-patience/deal/33?step=19&ask=reveal",
    ],
)
def test_a_picture_marks_what_its_page_marks(visitor, monkeypatch, link):
    page = visitor.open(link)
    drawn = []
    monkeypatch.setattr(Worker, "run", lambda self, work, *values, **limit: work(*values))
    monkeypatch.setattr(making, "picture", lambda table, *rest: drawn.append(table) or b"-")
    visitor.client.get(preview(page)["og:image"])
    piles = drawn[-1].piles[:16]

    def numbers(selector):
        return [int(pile.one(".number").text) for pile in page.all(f"#table {selector}")]

    assert numbers(".pile.next") == [pile.number for pile in piles if pile.is_next]
    assert numbers(".pile.asked") == [pile.number for pile in piles if pile.is_asked]
    assert numbers(".pile.pointed") == [pile.number for pile in piles if pile.is_pointed]
    assert page.highlight == [pile.cards[depth] for pile in piles for depth in pile.matched]
    pointed = [pile.cards[depth] for pile in piles for depth in pile.pointed]
    assert [card["data-card"] for card in page.all("#table .held.pointed")] == pointed


def test_share_says_when_a_whole_game_is_too_long_for_a_gif(visitor):
    assert "too long for a GIF" in visitor.dialog("share", "/10-20-30/deal/168").text()
    assert "too long for a GIF" not in visitor.dialog("share", "/10-20-30/deal/939").text()


@needs_to_draw
@pytest.mark.parametrize("link", ["deal/92/play?rules=free&step=33", "deal/13?step=26&ask=reveal"])
def test_an_animation_ends_on_the_table_that_the_picture_shows(visitor, monkeypatch, link):
    from webapp.pictures import raster

    monkeypatch.setattr(Worker, "run", lambda self, work, *values, **limit: work(*values))
    monkeypatch.setattr(raster, "png_of", lambda layout, *rest: repr(layout).encode())
    monkeypatch.setattr(raster, "gif_of", lambda layouts, *rest: repr(layouts[-1]).encode())
    visitor.open(f"/10-20-30/{link}")
    if "play" in link:
        match = list(play(TEN_TWENTY_THIRTY.rules, numbered_deal(92)))[33].options[0]
        assert "here is another" in visitor.move("take", named(match)).text("#sentence")
    share = visitor.dialog("play/share" if "play" in link else "share")
    gif, png = share.all("[href*='.gif']")[0]["href"], share.one("#picture")["src"]
    assert visitor.client.get(gif).data == visitor.client.get(png).data
