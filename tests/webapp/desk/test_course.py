import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from tests.course import MOODLE, PACK, RIGHT, zipped
from tests.known import CASES
from tests.visitor import read_csv
from webapp.export import feedback


def upload(visitor, files, field="output_file", **form):
    sent = [(BytesIO(data), name) for name, data in files.items()]
    return visitor.submit("/10-20-30/judge", input=PACK, **{field: sent}, **form)


def test_a_course_is_marked_and_handed_back(visitor):
    marks = upload(visitor, {"course.zip": zipped(MOODLE)})
    assert [cell.text for cell in marks.all("#marks [scope=row]")] == [
        "Right One",
        "学生 <b>",
        "Only Source",
    ]
    assert "0012345" in marks.text("#marks")
    assert marks.text("#misreadings") == "1 No chains1 No output"
    his = visitor.open(marks.all("#marks a")[1]["href"])
    assert his.text("#report > h2") == "学生 <b>"
    assert len(visitor.open(his.one("#report > p > a")["href"]).all("#marks tr")) == 4
    book = load_workbook(BytesIO(visitor.client.get(marks.one("[href$='.xlsx']")["href"]).data))
    assert book.active["F2"].value == "0012345"
    rows = read_csv(visitor.client.get(marks.one("[href$='.csv']")["href"]).data)
    assert [row[5] for row in rows] == ["Id", "0012345", "7", "8"]
    pages = visitor.client.get(marks.one("#feedback")["action"]).data
    assert len(ZipFile(BytesIO(pages)).namelist()) == 3


def test_a_folder_is_marked_too(visitor):
    files = {"class/ann/out.txt": RIGHT.encode(), "class/ann/a.py": b"x", "class/bo/a.py": b"x"}
    cells = upload(visitor, files, "folder").all("#marks td:first-of-type")
    assert [cell.text for cell in cells] == ["Correct"]
    assert [name.text for name in visitor.page.all(".not-marked li")] == list(files)[1:]


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        (lambda: {"a.zip": zipped(dict.fromkeys("abcde", "0" * 2_000_000))}, "8 MB in all"),
        (lambda: {f"{n}.txt": b"0" * 1_000_000 for n in range(9)}, "8 MB in all"),
        (lambda: {f"{n}.txt": b"0" for n in range(201)}, "200 files"),
        (lambda: {f"{n}.txt": b"0" for n in range(2001)}, "200 files"),
    ],
)
def test_a_refusal_names_the_limit_that_was_passed(visitor, files, limit):
    assert limit in upload(visitor, files()).text("[role=alert]")


def a_course(name):
    return {name: (CASES / "courses" / name).read_bytes()}


def test_one_press_picks_the_file_that_counts_and_one_takes_that_back(visitor):
    page = upload(visitor, a_course("names.zip"))
    pick, sheet = page.one("#row-1 + tr form")["action"], page.one("[href$='.csv']")["href"]
    assert "Moodle" in page.text("#layout")
    for file, first in (("2", ["Ann", "Wrong answer", "0"]), ("", ["Ann", "Check by hand", ""])):
        for _double_click in range(2):
            assert first[1] in visitor.submit(pick, file=file).text("#row-1")
        headings, row, *_ = read_csv(visitor.client.get(sheet).data)
        assert (headings[0], row[:3]) == ("Student", first)
    assert visitor.submit(pick, file="3").status == 404


def test_a_huge_file_costs_only_its_own_row(visitor):
    files = {"ann.txt": "0" * 9_000_000, "bo.txt": RIGHT, "film": bytes(9_000_000)}
    page = upload(visitor, {"a.zip": zipped(files | {"big.py": "#" * 9_000_000})})
    assert [cell.text for cell in page.all("#marks td:first-of-type")] == [
        "Check by handToo large",
        "Correct",
        "Check by handNot text",
    ]


def mark_again(visitor, button="Mark again", **changes):
    """Press a button of the desk's form, which has more fields above the marks."""
    page = visitor.page
    fields = {
        one["name"]: one.get("value") or "" for one in page.all("input[form], #desk [type=hidden]")
    }
    fields |= {one["name"]: one.text for one in page.all("#desk textarea[name]")}
    pressed = [one for one in page.all("#how-to-mark button") if one.text == button]
    fields |= {one["name"]: one.get("value") or "" for one in pressed}
    return visitor.submit("/10-20-30/judge", **fields | changes)


def names_in(page):
    return [cell.text for cell in page.all("#marks [scope=row]")]


def test_the_encoding_of_names_is_asked_for_only_when_needed_and_the_upload_is_kept(visitor):
    assert not upload(visitor, a_course("names.zip")).all("[name=encoding]")
    assert "GBK" in upload(visitor, a_course("rezipped-gbk.zip")).text("[name=encoding]")
    assert names_in(mark_again(visitor, encoding="GBK")) == ["张三", "李四"]


def test_canvas_is_suggested_with_its_students_and_one_press_says_so_or_takes_that_back(visitor):
    page = upload(visitor, a_course("two-classes.zip"))
    assert (len(names_in(page)), page.text("#at-canvas li:first-child")) == (
        4,
        "cs (1): a.txt, b.txt",
    )
    assert names_in(mark_again(visitor, "It is from Canvas")) == ["cs", "math"]
    assert names_in(mark_again(visitor, only="*.txt")) == ["cs", "math"]
    assert len(names_in(mark_again(visitor, "It is not from Canvas"))) == 4


def test_one_pattern_settles_a_course_and_keeps_her_picks(visitor):
    page = upload(visitor, a_course("names.zip"))
    visitor.submit(page.one("#row-1 + tr form")["action"], file="2")
    assert "Wrong answer" in mark_again(visitor, only="*.txt").text("#row-1")
    assert "Correct" in visitor.page.text("#row-2")
    assert "Wrong answer" in mark_again(visitor, only="MY_*").text("#row-3")
    assert "Wrong answer" in mark_again(visitor, only="").text("#row-1")


def test_an_upload_outlasts_a_faulty_input_and_is_marked_against_the_mended_one(visitor):
    files = [(BytesIO(zipped(MOODLE)), "a.zip")]
    assert visitor.submit("/10-20-30/judge", input="1 2 3", output_file=files).status == 400
    assert len(names_in(mark_again(visitor, "Judge", input=PACK))) == 3
    assert mark_again(visitor, output="Loss: 5").one(".set-aside textarea").text == "Loss: 5"
    assert "All correct" in mark_again(visitor, "Judge", output=RIGHT).text("#report")
    gone = visitor.submit("/10-20-30/judge", input=PACK, upload="0" * 32, again="")
    assert "no longer kept" in gone.text("[role=alert]")


@pytest.mark.parametrize(
    "files", [{"a.txt": RIGHT.encode()}, a_course("names.zip")], ids=["one", "many"]
)
def test_text_that_an_upload_takes_the_place_of_is_kept_and_that_is_said(visitor, files):
    assert not upload(visitor, files).all(".set-aside")
    page = upload(visitor, files, output="Loss: 5")
    assert page.one(".set-aside textarea").text == "Loss: 5"
    assert "in place of text that you had typed" in page.text("#report")


def test_a_reason_is_translated_in_all_its_parts(visitor):
    visitor.client.set_cookie("language", "zh-Hans")
    page = upload(visitor, {"a": b"Loss: 1\nLoss: 2\n?\n?", "b": b"Loss: 1\n?"})
    assert [one.text for one in page.all("#marks small") if re.search("[a-z]", one.text)] == []
    assert len(page.all("#marks small")) == 2


def test_a_row_shows_its_first_line_that_differs(visitor):
    page = upload(visitor, {"a": b"Win : 39\xff", "b": RIGHT.encode()})
    assert [line.text for line in page.all("#row-1 samp")] == ["Win : 39", r"Win : 39\xff"]


def test_feedback_is_made_in_pieces_and_shows_its_progress(visitor, monkeypatch):
    monkeypatch.setattr(feedback, "_SECONDS_A_PIECE", 0)
    link = upload(visitor, {"a.zip": zipped(MOODLE)}).one("#feedback")["hx-get"] + "?no_decks=on"
    assert [visitor.open(link).one("progress")["value"] for _ in range(4)] == ["1", "2", "3", "3"]
    pages = ZipFile(BytesIO(visitor.client.get(visitor.page.one("#ready")["href"]).data))
    assert "Right One_0012345_assignsubmission_file_feedback.html" in pages.namelist()
    assert [b"Loss: 145" in pages.read(name) for name in pages.namelist()] == [False] * 3


def test_the_desk_offers_a_long_seed_of_its_own_each_time(visitor):
    seeds = {visitor.open("/10-20-30/judge").one("#seed")["value"] for _ in range(3)}
    assert [len(seed) for seed in seeds] == [15] * 3


def test_a_damaged_zip_file_says_so(visitor):
    assert "a.zip" in upload(visitor, {"a.zip": zipped(MOODLE)[:-9]}).text("[role=alert]")


@pytest.mark.parametrize(
    ("query", "can_exist"),
    [
        ("shuffling-patience/find?outcome=win&piles_from=17", False),
        ("shuffling-patience/find?dealt_from=53", False),
        ("shuffling-patience/find?dealt_from=17&dealt_to=17", False),
        ("10-20-30/find?outcome=loss&dealt_to=51", False),
        ("10-20-30/find?outcome=draw&dealt_to=12", False),
        ("10-20-30/find?outcome=win&dealt_from=100&dealt_to=101", False),
        ("10-20-30/find?outcome=loss&dealt_to=400", True),
    ],
)
def test_the_finder_looks_no_further_for_a_deal_that_cannot_exist(visitor, query, can_exist):
    assert ("Look further" in visitor.open(f"/{query}").text()) == can_exist
