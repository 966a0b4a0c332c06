from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from tests.course import MOODLE, PACK, RIGHT, zipped
from tests.visitor import read_csv


def upload(visitor, files, field="output_file"):
    sent = [(BytesIO(data), name) for name, data in files.items()]
    return visitor.submit("/10-20-30/judge", input=PACK, **{field: sent})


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
    feedback = visitor.client.get(marks.one("#report form")["action"]).data
    assert len(ZipFile(BytesIO(feedback)).namelist()) == 3


def test_a_folder_is_marked_too(visitor):
    files = {"class/ann/out.txt": RIGHT.encode(), "class/ann/a.py": b"x", "class/bo/a.py": b"x"}
    cells = upload(visitor, files, "folder").all("#marks td:first-of-type")
    assert [cell.text for cell in cells] == ["Correct", "No output"]


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        (lambda: {"a.zip": zipped({"a": "0" * 9_000_000})}, "8 MB in all"),
        (lambda: {"a.zip": zipped({"b.zip": zipped({"a": "0" * 9_000_000})})}, "8 MB in all"),
        (lambda: {f"{n}.txt": b"0" * 1_000_000 for n in range(9)}, "8 MB in all"),
        (lambda: {f"{n}.txt": b"0" for n in range(201)}, "200 files"),
        (lambda: {f"{n}.txt": b"0" for n in range(2001)}, "200 files"),
    ],
)
def test_a_refusal_names_the_limit_that_was_passed(visitor, files, limit):
    assert limit in upload(visitor, files()).text("[role=alert]")


def test_a_damaged_zip_file_says_so(visitor):
    assert "a.zip" in upload(visitor, {"a.zip": zipped(MOODLE)[:-9]}).text("[role=alert]")


@pytest.mark.parametrize(
    ("query", "can_exist"),
    [
        ("shuffling-patience/find?outcome=win&piles_from=17", False),
        ("shuffling-patience/find?dealt_from=53", False),
        ("shuffling-patience/find?dealt_from=17&dealt_to=17", False),
        ("10-20-30/find?outcome=loss&dealt_to=51", False),
        ("10-20-30/find?outcome=win&dealt_from=100&dealt_to=101", False),
        ("10-20-30/find?outcome=loss&dealt_to=400", True),
    ],
)
def test_the_finder_looks_no_further_for_a_deal_that_cannot_exist(visitor, query, can_exist):
    assert ("Look further" in visitor.open(f"/{query}").text()) == can_exist
