import gzip
import json
import re
from base64 import b64decode
from unittest.mock import Mock

import pytest

from simulation import limits
from tests.servers import patience
from tests.visitor import Visitor
from tests.webapp.lessons.test_own_lessons import edit
from webapp.games import PRESENTERS


def saved(visitor, link, **options):
    return visitor.open("/export", query_string={"link": link}, **options)


def contents(page):
    return json.loads(gzip.decompress(b64decode(page.one("#contents").text)))


@pytest.mark.parametrize(
    ("link", "name", "step"),
    [
        ("/10-20-30/deal/939?step=20", "10-20-30-939", 20),
        (" https://cards.example/10-20-30/deal/939/embed?step=end. ", "10-20-30-939", 45),
        ("shuffling-patience/deal/33/play?rules=free&step=4", "shuffling-patience-33", 4),
        ("/shuffling-patience/stack?cards=4H+7S", "shuffling-patience-deck", 0),
        ("/shuffling-patience/rules/court?step=6", "shuffling-patience-lesson", 6),
    ],
)
def test_a_file_opens_where_its_link_does_and_every_link_in_it_leads_somewhere(
    visitor, link, name, step
):
    page = saved(visitor, link)
    assert page.response.headers["Content-Disposition"] == f'attachment; filename="{name}.html"'
    assert page.step == step
    screens = contents(page)
    for html in [str(page.one("#stage")), *screens.values()]:
        links = re.findall(r'<a [^>]*href="([^"]*)"', html)
        assert {link.replace("&amp;", "&") for link in links} <= set(screens)


def test_a_link_that_was_not_escaped_keeps_its_line(visitor):
    link = "/10-20-30/deal/245?rules=free&line=2&step=31"
    assert visitor.open(f"/export?link={link}").piles == visitor.open(link).piles


@pytest.mark.parametrize(
    "link",
    [
        "",
        "hello",
        "/",
        "/10-20-30/odds",
        "/10-20-30/new",
        "/10-20-30/deal/1/picture.png",
        "/join/ABCDEF",
    ],
)
def test_any_other_link_is_told_what_can_be_saved(visitor, link):
    page = saved(visitor, link)
    assert (page.status, "a lesson or a round" in page.text("main")) == (400, True)


def test_a_stored_game_or_a_class_is_no_permanent_link(visitor):
    visitor.open("/10-20-30/deal/1/play")
    game = visitor.move("deal").response.headers["HX-Replace-Url"]
    room = visitor.start_class("/10-20-30/deal/1")
    assert [saved(visitor, link).status for link in (game, room)] == [400, 400]


def test_a_game_that_is_too_long_is_refused_and_share_says_so(visitor, monkeypatch):
    monkeypatch.setattr(limits, "STEPS_IN_A_FILE", 44)
    for page in (
        saved(visitor, "/10-20-30/deal/939"),
        visitor.dialog("share", "/10-20-30/deal/939"),
    ):
        assert "holds 44 steps" in page.text()


@pytest.mark.parametrize("link", ["/10-20-30/deal/939", "/10-20-30/rules", "/10-20-30/round/1"])
def test_a_file_holds_nothing_of_its_server_or_its_maker(make_app, link):
    teacher = Visitor(make_app(public_url="https://private.example"))
    teacher.start_class("/10-20-30/deal/1")
    page = saved(teacher, link, headers={"Accept-Language": "zh-CN"})
    assert page.html == saved(Visitor(make_app()), link, headers={"Accept-Language": "zh"}).html
    assert page.one("html")["lang"] == "zh-Hans"
    assert not re.search("/static/|localhost", page.html + str(contents(page)))
    assert "Zero-Clause BSD" in page.html


def test_the_editor_saves_what_was_just_typed_and_warns_of_a_long_link(visitor):
    visitor.submit("/lesson/copy", link="/10-20-30/rules/dealing")
    assert not visitor.page.all("#summary .warning")
    edit(visitor, ["Just typed"], asks=[])
    assert "Just typed" in visitor.open("/lesson/file").text("#lesson")
    noise = ["".join(chr(0x4E00 + hash((at, n)) % 9000) for n in range(55)) for at in range(12)]
    assert "The file is safer" in edit(visitor, noise).text("#summary .warning")


def test_the_command_needs_no_server_and_writes_the_same_file(visitor, tmp_path):
    link = "/shuffling-patience/deal/93?step=3"
    assert patience("export", link, "-o", "f.html", cwd=tmp_path).returncode == 0
    assert (tmp_path / "f.html").read_text(encoding="utf-8") == saved(visitor, link).html
    refused = patience("export", "/10-20-30/rules/none", "-o", "g.html", cwd=tmp_path)
    assert (refused.returncode, b"no scene" in refused.stderr) == (2, True)
    assert not (tmp_path / "g.html").exists()


def test_a_question_is_worked_out_once_for_all_its_answers(visitor, monkeypatch):
    """Sixteen piles have hundreds of answers, and a lesson may have fifty such questions."""
    presenter = next(one for one in PRESENTERS if one.game.slug == "shuffling-patience")
    monkeypatch.setattr(type(presenter), "question", asked := Mock(wraps=presenter.question))
    position = "-".join(["JS", "QS", "KS", "5H"] * 2) + "-5C5D5S"
    page = saved(visitor, f"/shuffling-patience/table/{position}?ask=open")
    assert asked.call_count <= 3 < 30 < len(contents(page))
