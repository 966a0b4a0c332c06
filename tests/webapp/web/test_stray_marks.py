from urllib.parse import quote

import pytest

STEP = "/10-20-30/deal/10?step=12"


@pytest.mark.parametrize(
    "marks", [".", ",", ").", "!", "?", '"', "%22", "%29.", "'", "]", "…", "。", "**", "/", "%20"]
)
def test_marks_after_a_link_are_dropped(visitor, marks):
    assert visitor.open(STEP + marks).step == 12
    assert visitor.open("/10-20-30/deal/10/play" + marks).all("button#hand")
    assert visitor.open("/10-20-30/odds?deals=5" + marks).one("#shares")["data-done"] == "5"


@pytest.mark.parametrize("link", ["/10-20-30/deal/10/?step=12", "/10-20-30/deal/10/play/?step=12"])
def test_so_is_a_slash_before_the_query(visitor, link):
    assert visitor.open(link).step == 12


@pytest.mark.parametrize("ampersand", ["&amp;", "&amp;amp;", "&amp%3B"])
def test_an_escaped_ampersand_is_an_ampersand(visitor, ampersand):
    assert visitor.open(f"/10-20-30/deal/10?rules=free{ampersand}step=12").step == 12


@pytest.mark.parametrize("typed", [f"({STEP}).", "/10-20-30/deal/10/?rules=free&amp;step=12"])
def test_a_link_pasted_for_a_class_is_read_the_same_way(visitor, typed):
    room = visitor.start_class("/10-20-30/deal/1")
    assert visitor.submit(f"{room}/change", game="10-20-30", number=typed).step == 12


@pytest.mark.parametrize(
    "words",
    ["，快来看", "快来看", "（三班）好吗?&", ",look", ", look", ".Try it", ").It", "—see", "😀"],  # noqa: RUF001
)
def test_so_is_a_sentence_that_runs_straight_on(visitor, words):
    assert visitor.open(STEP + quote(words, safe="?&,.)")).step == 12
    assert visitor.open("/10-20-30/deal/10/play" + words).all("button#hand")
    room = visitor.start_class("/10-20-30/deal/1?step=3")
    assert visitor.open(room.replace("class", "join") + words).step == 3
    assert visitor.submit(f"{room}/change", game="10-20-30", number=STEP + words).step == 12


def test_what_is_typed_into_a_form_is_not_cut(visitor):
    typed = visitor.open("/10-20-30/odds?deals=1万", headers={"Referer": "http://localhost/"})
    assert typed.status == 400
    assert visitor.open("/10-20-30/stack?cards=4h,as,kd").piles["3"] == ["KD"]


@pytest.mark.parametrize("dialog", ["share", "log", "play/share"])
def test_text_with_no_link_in_it_is_quoted(visitor, dialog):
    assert '"hello" is no link' in visitor.dialog(dialog, "hello").text()
