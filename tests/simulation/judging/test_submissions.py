"""Whose files are whose, and which of them is marked."""

from functools import partial
from io import BytesIO
from pathlib import PurePosixPath

import pytest

from simulation.games import TEN_TWENTY_THIRTY
from simulation.judging.course import handed_in, marked, sheet_of
from simulation.judging.desk import report_on
from simulation.judging.handed_files import File, unpacked
from simulation.judging.submissions import submissions_in
from tests.course import CANVAS, MOODLE, NO_CHAINS, PACK, RIGHT, zipped

TRUTH = report_on(TEN_TWENTY_THIRTY, PACK, None).truth
PASTED = RIGHT.replace("\n", "<br />\n")
CANVAS_PAGE = f"""<!DOCTYPE html>
<html>
<head><meta charset="utf-8"><title>Task 3: Ann</title></head>
<body>
  <h1>Task 3: Ann</h1>
  <div style="width: 600px"><p>{PASTED}</p></div>
</body>
</html>"""


def rows(files, path="course.zip"):
    data = zipped(files)
    students = submissions_in(unpacked(File(PurePosixPath(path), 0, partial(BytesIO, data))))
    return sheet_of(marked(TEN_TWENTY_THIRTY, TRUTH, handed_in(s, 9999), 0) for s in students)[1:]


@pytest.mark.parametrize("path", ["CS101_2026_001_Task 3.zip", "marks_2026_1227_final/all.zip"])
@pytest.mark.parametrize(
    "files",
    [MOODLE, CANVAS, {f"hw_1_2026_{name}.txt": RIGHT for name in ("ann", "bo", "cy")}],
    ids=["Moodle", "Canvas", "neither"],
)
def test_a_name_that_only_looks_like_a_students_joins_nobody(files, path):
    assert len(rows(files, path)) == 3


def test_every_kind_of_entry_at_canvas_has_its_row():
    found = rows(
        {
            "ann_LATE_1_text.html": CANVAS_PAGE,
            "bo_2_link.html": "<a href='https://cards.example'>Mine</a>",
            "van_der_berg_3_5551_out.txt": RIGHT,
            "van_der_berg_3_5552_main.py": "",
            "_4_5553_out.txt": RIGHT,
            "Cy_5_assignsubmission_onlinetext/onlinetext.html": f"<p>{PASTED}</p>",
        }
    )
    assert [row[:2] for row in found] == [
        ["ann", "Correct"],
        ["bo", "No output"],
        ["van_der_berg", "Correct"],
        ["4", "Correct"],
        ["Cy", "Correct"],
    ]


@pytest.mark.parametrize(
    ("files", "verdict", "source"),
    [
        (
            {"mine.txt": NO_CHAINS, "Expected_output.txt": RIGHT},
            "Wrong answer",
            "mine.txt, one of 2",
        ),
        ({"mine.txt": NO_CHAINS, "test-pack.out": RIGHT}, "Wrong answer", "mine.txt, one of 2"),
        ({"old.txt": NO_CHAINS, "new.txt": RIGHT}, "Correct", "new.txt, one of 2"),
        ({"expected.txt": RIGHT, "hello.txt": "Hello"}, "Correct", "expected.txt"),
        ({"out.rtf": RIGHT, "notes.txt": "No time"}, "No output", "Not marked: out.rtf, notes.txt"),
    ],
)
def test_the_row_says_which_file_counted(files, verdict, source):
    [row] = rows({f"Ann_1_assignsubmission_file/{name}": text for name, text in files.items()})
    assert (row[1], row[6]) == (verdict, source)


def test_one_students_import_hides_nobody_elses_program():
    files = {"mine.py": "", "ann/game.py": "", "bo/run.py": "import game", "bo/game.py": ""}
    names = [row[0].removeprefix("course.zip/") for row in rows(files)]
    assert names == ["mine.py", "ann/game.py", "bo/run.py"]
