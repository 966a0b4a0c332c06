"""Whose files are whose, and which of them is marked."""

from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, ZipFile

import pytest

from simulation.checking.key import AnswerKey
from simulation.games import TEN_TWENTY_THIRTY
from simulation.judging.desk import report_on
from simulation.marking.files import UNREADABLE, File, unpacked
from simulation.marking.pages import typed_into
from simulation.marking.programs import programs_among, with_their_parts
from simulation.marking.rows import marked
from simulation.marking.sheet import sheet_of
from simulation.marking.submissions import submissions_in
from simulation.messages import InputError, Message
from tests.course import CANVAS, MOODLE, NO_CHAINS, PACK, RIGHT, zipped
from tests.known import CASES

KEY = AnswerKey(TEN_TWENTY_THIRTY, report_on(TEN_TWENTY_THIRTY, PACK, None).truth)
BY_HAND = "Check by hand"
DISPUTED = ("Ann", "Cy", "Di", "Fi", "Gu")
PASTED = RIGHT.replace("\n", "<br />\n")
CANVAS_PAGE = f"""<!DOCTYPE html>
<html>
<head><meta charset="utf-8"><title>Task 3: Ann</title></head>
<body>
  <h1>Task 3: Ann</h1>
  <div style="width: 600px"><p>{PASTED}</p></div>
</body>
</html>"""


def handed(files, path="course.zip", encoding="utf-8", is_canvas=False):
    data = (CASES / "courses" / files).read_bytes() if isinstance(files, str) else zipped(files)
    given = File(PurePosixPath(path), 0, partial(BytesIO, data))
    return submissions_in(unpacked(given, encoding), is_canvas)


def course_of(*given, only="*", **options):
    return marked(KEY, handed(*given, **options), lambda file: file.text(9999), only)


def rows(*given, **options):
    return sheet_of(course_of(*given, **options))[1:]


@pytest.mark.parametrize(
    ("export", "verdicts"),
    [
        (
            "canvas-inner-names",
            {"leeann": "Correct", "wubo": "Wrong", "ngcy": "Wrong", "ohdi": "Correct"},
        ),
        (
            "names",
            {"Bo": "Correct", "Ed": "Correct"} | dict.fromkeys(DISPUTED, "Check"),
        ),
        (
            "canvas-anon",
            {"aB3xQ": "Check", "Zk9Lm": "Wrong", "Pq7Rs": "Correct", "Tt4Uv": "Correct"},
        ),
        ("key-and-document", {"Student A": "Check", "Student B": "Check", "Student C": "Correct"}),
        ("moodle-french", {"Ann Lee": "Correct", "Bo Wu": "Correct"}),
        ("rezipped-mac", {"张三": "Correct", "Zoë": "Wrong"}),
    ],
)
def test_each_student_of_a_known_export_has_his_own_verdict(export, verdicts):
    found = rows(f"{export}.zip", is_canvas="canvas" in export)
    assert {row[0]: row[1].split()[0] for row in found} == verdicts


@pytest.mark.parametrize(
    ("export", "verdicts"),
    [
        ("blackboard", [BY_HAND, "Correct", BY_HAND, "Correct"]),
        ("two-classes", ["Correct", "Correct", "Wrong answer", "Correct"]),
        ("canvas-anon", ["Correct", BY_HAND, "Wrong answer", "Correct", "Correct"]),
    ],
)
def test_unless_a_site_is_certain_every_file_has_its_own_row(export, verdicts):
    headings, *found = sheet_of(course_of(f"{export}.zip"))
    assert (headings[0], [row[1] for row in found]) == ("File", verdicts)


def test_only_source_files_and_hidden_ones_have_no_row():
    files = {"a.pdf": "%PDF", "b.txt": "Lost after 9", "c.csv": "File,Verdict,", "d": b"\0"}
    course = course_of(files | {"e.py": RIGHT, ".DS_Store": "", "desktop.ini": ""})
    assert [row.review.verdict for row in course.rows] == [Message(BY_HAND)] * 4
    assert list(map(len, course.not_marked.values())) == [1, 2]


def test_names_in_another_encoding_are_asked_about():
    with pytest.raises(InputError, match="--zip-encoding"):
        handed("rezipped-gbk.zip")
    found = rows("rezipped-gbk.zip", "course.zip", "gbk")
    assert [row[:2] for row in found] == [["张三", "Correct"], ["李四", "Wrong answer"]]


@pytest.mark.parametrize("export", sorted(path.name for path in CASES.glob("courses/*.zip")))
def test_every_file_is_in_a_row_or_is_named_with_a_reason(export):
    given = export, "course.zip", "gbk" if "gbk" in export else "utf-8"
    course = course_of(*given)
    seen = sum(len(row.outputs) for row in course.rows) + sum(map(len, course.not_marked.values()))
    assert seen == sum(len(one.files) for one in handed(*given))


@pytest.mark.parametrize("packing", [ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA])
def test_a_damaged_file_costs_only_its_own_row(packing):
    with ZipFile(data := BytesIO(), "w", packing) as archive:
        for name in ("a.txt", "b.txt"):
            archive.writestr(name, RIGHT)
    data.getbuffer()[45:60] = b"\xff" * 15
    course = File(PurePosixPath("course.zip"), 0, lambda: data)
    assert [file.text(10_000) for file in unpacked(course, "utf-8")] == [UNREADABLE, RIGHT]


def test_only_settles_a_whole_course():
    found = {row[0]: row[1] for row in rows("names.zip", only="MY_*")}
    assert (found["Cy"], found["Fi"], found["Bo"]) == ("Wrong answer", "Empty file", BY_HAND)


def test_names_inside_one_of_several_zip_files_say_nothing():
    inner = zipped(
        {"ann_1_5551_out.txt": RIGHT, "ann_1_5552_b.txt": RIGHT, "bo_2_5553_a.txt": RIGHT}
    )
    assert len(rows({"one.zip": inner}, is_canvas=True)) == 2
    assert len(rows({"one.zip": inner, "other.txt": RIGHT}, is_canvas=True)) == 4


@pytest.mark.parametrize(
    "path", ["CS101_2026_001_Task 3.zip", "marks_2026_1227_final/all.zip", "a_1_2026_b.zip"]
)
@pytest.mark.parametrize(
    "files",
    [MOODLE, CANVAS, {f"hw_1_2026_{name}.txt": RIGHT for name in ("ann", "bo", "cy")}],
    ids=["Moodle", "Canvas", "neither"],
)
def test_a_name_that_only_looks_like_a_students_joins_nobody(files, path):
    assert len(rows(files, path, is_canvas=files is CANVAS)) == 3


def test_every_kind_of_entry_at_canvas_has_its_row():
    found = rows(
        {
            "ann_LATE_1_text.html": CANVAS_PAGE,
            "bo_2_link.html": "<a href='https://cards.example'>Mine</a>",
            "van_der_berg_3_5551_out.txt": RIGHT,
            "van_der_berg_3_5552_main.py": "",
            "_4_5553_out.txt": RIGHT,
        },
        is_canvas=True,
    )
    assert [row[:2] for row in found] == [
        ["ann", "Correct"],
        ["bo", BY_HAND],
        ["van_der_berg", "Correct"],
        ["4", "Correct"],
    ]


@pytest.mark.parametrize(
    ("files", "verdict", "said"),
    [
        (
            {"old.txt": NO_CHAINS, "new.txt": RIGHT},
            BY_HAND,
            "old.txt: Wrong answer, 4 right | new.txt: Correct, 8 right",
        ),
        ({"expected.txt": RIGHT, "mine.txt": ""}, BY_HAND, "mine.txt: Empty file"),
        ({"expected.txt": RIGHT, "mine.txt": "0" * 10_000}, BY_HAND, "mine.txt: Too large"),
        ({"expected.txt": RIGHT, "mine.zip": "PK"}, BY_HAND, "mine.zip: Cannot be read"),
        ({"a.txt": RIGHT, "b.txt": RIGHT.encode("utf-16")}, "Correct", "a.txt, b.txt"),
        ({"a.txt": RIGHT, "b.txt": RIGHT.replace("\n", "\r\n")[:-2]}, "Correct", "a.txt, b.txt"),
        ({"out": RIGHT, "notes.txt": "Hello"}, BY_HAND, "notes.txt: 0 answers"),
        ({"a.pdf": "%PDF", "b.pdf": "%PDF"}, BY_HAND, "2 files, which are not the same"),
        ({"out": ""}, "Empty file", "out"),
        ({"mine.pdf": "%PDF"}, BY_HAND, "Not text"),
        ({"notes.txt": "No time"}, BY_HAND, "0 answers for 8 decks, and 1 other line"),
        ({"main.py": RIGHT}, "No output", ""),
    ],
)
def test_the_row_says_what_it_is_from(files, verdict, said):
    [row] = rows({f"Ann_1_assignsubmission_file/{name}": text for name, text in files.items()})
    assert (row[1], said in row[6] + row[7]) == (verdict, True)
    assert (row[2] == "") == (verdict != "Correct")


def test_a_loose_program_is_given_no_source_that_may_be_a_classmates():
    files = {"ann.py": "import bo", "bo.py": "", "cy/run.py": "import game", "cy/game.py": ""}
    files |= {"group/di.py": "", "group/ed.py": "", "group/rules.py": ""}
    files |= {"mon/fi.cpp": "int main() {}", "mon/gu.cpp": ""}
    found = [[str(name) for name in one.files] for one in with_their_parts(handed(files))]
    assert sorted(map(len, found)) == [1] * 7 + [2]
    assert ["cy/run.py", "cy/game.py"] in found


@pytest.mark.parametrize(
    ("files", "programs"),
    [
        (dict.fromkeys(["latest.py", "contest.py", "testa.py"], ""), 3),
        (dict.fromkeys(["a.py", "test_a.py", "a_tests.py", "GameTest.py", "test.py"], ""), 1),
        ({"deque.py": "", "v1.py": "from collections import deque"}, 2),
        ({"lib/rules.py": "", "run.py": "from lib import rules"}, 1),
    ],
)
def test_only_what_is_plainly_a_test_or_a_part_is_not_run(files, programs):
    (his,) = handed({f"Ann_1_assignsubmission_file/{name}": text for name, text in files.items()})
    assert len(programs_among(his.files)) == programs


@pytest.mark.parametrize(
    "page",
    [
        "<pre><span>1:</span> <span>9</span> <span>7</span>\n<span>2:</span> <b>5</b></pre>",
        "<p><span>1:</span> <span>9</span>&nbsp;7<br/>\n2: 5</p>",
        "<title>A</title>\n<h1>A</h1>\n  <ol>\n  <li>1: 9 7</li>\n  <li>2: 5</li></ol>",
        "<h1>1: 9 7</h1>2: 5",
        "1: 9 7<div>2: 5</div>",
    ],
)
def test_a_page_is_read_as_it_looks(page):
    assert typed_into(page).splitlines() == ["1: 9 7", "2: 5"]


def test_two_exports_that_canvas_could_have_named_are_not_two_students():
    parts = {"cs_1_2026_all.zip": CANVAS, "cs_2_2026_all.zip": {"di_9_5559_a.txt": RIGHT}}
    given = (File(PurePosixPath(n), 0, partial(BytesIO, zipped(f))) for n, f in parts.items())
    found = submissions_in([one for file in given for one in unpacked(file, "utf-8")], True)
    assert [one.student.id for one in found] == ["0012345", "7", "8", "9"]
