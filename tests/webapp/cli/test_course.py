import csv
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from openpyxl import load_workbook

from tests.course import CANVAS, MOODLE, NO_CHAINS, PACK, RIGHT, printing, zipped
from tests.elements import parsed
from tests.servers import PATIENCE, patience
from tests.systems import CONFINED, needs_a_unix_shell
from tests.visitor import read_csv

AT_CANVAS = ("--site", "canvas")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").write_text(PACK)
    (tmp_path / "moodle.zip").write_bytes(zipped(MOODLE))
    (tmp_path / "canvas").mkdir()
    for name, text in CANVAS.items():
        (tmp_path / "canvas" / name).write_text(text)
    return tmp_path


def rows_of(folder, *arguments):
    done = patience("mark", 246, "in", *arguments, "--csv", "marks.csv", cwd=folder)
    assert done.returncode == 1, done.stderr
    lines = (folder / "marks.csv").read_text("utf-8-sig").splitlines()
    return sorted(csv.reader(lines[1:], quoting=csv.QUOTE_NONNUMERIC), key=lambda row: row[5]), done


@pytest.mark.parametrize("export", [["moodle.zip"], ["canvas", *AT_CANVAS]])
def test_an_export_gives_one_row_for_each_student(folder, export):
    rows, done = rows_of(folder, *export, "--xlsx", "marks.xlsx")
    assert [(row[5], row[1], row[4]) for row in rows] == [
        ("0012345", "Correct", ""),
        ("7", "Wrong answer", "No chains"),
        ("8", "No output", ""),
    ]
    assert sorted(done.stdout.decode().splitlines()[-2:]) == [
        "    1  No chains",
        "    1  No output",
    ]
    assert "0012345" in [cell.value for cell in load_workbook(folder / "marks.xlsx").active["F"]]
    assert "0012345" in [row[5] for row in read_csv((folder / "marks.csv").read_bytes())]
    assert rows_of(folder, *export, "--xlsx", "marks.xlsx")[0] == rows


def test_each_students_program_is_run(folder):
    rows, _ = rows_of(folder, "moodle.zip", "--run", f'"{sys.executable}" {{}}', *CONFINED)
    assert [row[1] for row in rows] == ["Correct", "Wrong answer", "Crash: exit status 3"]


HELPER = f"def play():\n    print({RIGHT!r}, end='')\n# {'long ' * 99}\n"
TESTS = f"import unittest\nif __name__ == '__main__':\n    unittest.main()\n# {'long ' * 99}\n"
PROGRAMS = {
    "ann/solution.py": printing(RIGHT),
    "ann/test_solution.py": TESTS,
    "bo/run.py": "import game\ngame.play()",
    "bo/game.py": HELPER,
    "cy/start.py": "from lib.rules import play\nplay()",
    "cy/lib/rules.py": HELPER,
}


@pytest.mark.parametrize(
    "files",
    [
        PROGRAMS,
        {name.replace("/", "_1_assignsubmission_file/", 1): t for name, t in PROGRAMS.items()},
        {
            "ann_1_5551_main.py": printing(RIGHT),
            "bo_2_5552_run-1.py": PROGRAMS["bo/run.py"],
            "bo_2_5553_game-1.py": HELPER,
            "cy_3_5554_a.py": printing(RIGHT) + "open('in', 'w')",
        },
    ],
    ids=["folders", "Moodle", "Canvas"],
)
def test_a_program_of_several_files_is_run_from_its_start_in_a_folder_of_its_own(folder, files):
    (folder / "all.zip").write_bytes(zipped(files))
    (folder / "mine.py").write_text(
        "import os, subprocess, sys\n"
        "assert 'FORCE_COLOR' not in os.environ\n"
        "subprocess.run([sys.executable, sys.argv[1]])"
    )
    command = f'"{sys.executable}" mine.py {{}}'
    colourful = os.environ | {"FORCE_COLOR": "1"}
    done = patience(
        "mark",
        246,
        "in",
        "all.zip",
        *AT_CANVAS,
        "--run",
        command,
        *CONFINED,
        cwd=folder,
        env=colourful,
    )
    assert b"3 of 3 " in done.stdout
    assert (folder / "in").read_text() == PACK


def test_what_is_replaced_is_kept_if_it_differs(folder):
    options = "canvas", *AT_CANVAS, "--xlsx", "marks.xlsx", "--feedback", "back", "--no-decks"
    for _same_again in range(2):
        rows_of(folder, *options)
    assert list(folder.glob("*replaced*")) == []
    page = next((folder / "back").iterdir())
    for path in (folder / "marks.csv", folder / "marks.xlsx", page):
        path.write_text("Her own")
    rows_of(folder, *options)
    kept = [*folder.glob("marks.replaced-*"), *folder.glob(f"back.replaced-*/{page.name}")]
    assert [path.read_text() for path in kept] == ["Her own"] * 3
    assert len(list((folder / "back").iterdir())) == 3


def test_earlier_results_in_the_folder_are_not_marked(folder):
    options = "--csv", "canvas/marks.csv", "--xlsx", "canvas/m.xlsx", "--feedback", "canvas/back"
    for _again in range(3):
        done = patience("mark", 246, "in", "canvas/", *options, "--no-decks", cwd=folder)
        assert (b"1 of 2 outputs" in done.stdout, b"--site canvas" in done.stderr) == (True, True)
        (folder / "canvas" / "marks.csv").write_text("Her own")


@needs_a_unix_shell
def test_a_program_that_fails_has_a_count_only_if_it_printed_just_its_answers(folder):
    programs = {"a.py": printing(RIGHT), "b.py": printing(RIGHT + "Lo"), "c.py": printing("")}
    (folder / "all.zip").write_bytes(zipped({n: f"{t}exit(3)" for n, t in programs.items()}))
    rows, _ = rows_of(folder, "all.zip", "--run", f'"{sys.executable}" {{}}', *CONFINED)
    assert [row[1:3] for row in rows] == [["Crash: exit status 3", count] for count in (8, "", "")]


def test_a_name_makes_no_formula_where_the_separator_is_a_semicolon(folder):
    (folder / "Doe;=1+1;.txt").write_text(NO_CHAINS)
    rows_of(folder, "Doe;=1+1;.txt")
    lines = (folder / "marks.csv").read_text("utf-8-sig").splitlines()
    cells = [cell for row in csv.reader(lines, delimiter=";") for cell in row]
    assert ("'=1+1" in cells, [cell for cell in cells if cell.startswith("=")]) == (True, [])


@pytest.mark.parametrize(
    ("arguments", "named"), [(["no.zip"], b"no.zip"), (["canvas", "--csv", "no/a.csv"], b"a.csv")]
)
def test_a_mistyped_name_is_named(folder, arguments, named):
    done = patience("mark", 246, "in", *arguments, cwd=folder)
    assert (done.returncode, named in done.stderr) == (2, True)


@pytest.mark.parametrize("options", [[], ["--no-decks"]])
def test_each_student_gets_his_own_feedback(folder, options):
    rows_of(folder, "moodle.zip", "--feedback", "back", *options)
    pages = {path.name: path.read_text(encoding="utf-8") for path in (folder / "back").iterdir()}
    assert len(pages) == 3
    html = pages["学生 -b-_7_assignsubmission_file_feedback.html"]
    page = parsed(html)
    assert page.first("h1").text.startswith("学生 <b>")
    own = [cell.text for cell in page.all("#marks td samp")[::2]]
    assert own == ([] if options else NO_CHAINS.splitlines())
    assert len(page.all("#ticks li")) == (8 if options else 0)
    assert "No chains" in page.one(".diagnosis").text
    assert not any(other in html for other in ("Right One", "0012345", "Only Source"))
    assert bool(page.all("#shortest, #table, #contents")) == (not options)
    if not options:
        assert f"At step {page.one('#table')['data-step']}," in page.text


@pytest.mark.parametrize("option", ["--csv", "--xlsx"])
@pytest.mark.parametrize("victim", ["in", "canvas/oneright_0012345_555001_out.txt"])
def test_nobodys_file_is_written_over(folder, option, victim):
    before = (folder / victim).read_bytes()
    assert patience("mark", 246, "in", option, victim, "canvas", cwd=folder).returncode == 2
    assert (folder / victim).read_bytes() == before


@needs_a_unix_shell
def test_links_are_followed_but_not_in_circles(folder):
    (linked := folder / "linked").mkdir()
    for name, target in {"self": "self", "up": ".", "course": "../canvas"}.items():
        (linked / name).symlink_to(target)
    verdicts = [row[1] for row in rows_of(folder, "linked")[0]]
    assert sorted(verdicts) == ["Check by hand", "Correct", "Wrong answer"]


@needs_a_unix_shell
def test_a_flood_is_a_short_verdict_and_escape_codes_stay_out_of_the_terminal(folder):
    flood = patience("check", 246, "in", "--run", "yes", cwd=folder).stdout
    assert (b"Too much output" in flood, b"0 answers for 8 decks" in flood) == (True, True)
    lost = patience("check", 246, "in", "--run", r"printf '\033[2J' >&2; exit 127", cwd=folder)
    assert (lost.returncode, b"\x1b" in lost.stderr) == (2, False)


@needs_a_unix_shell
def test_closing_the_terminal_ends_the_program(folder):
    command = [
        PATIENCE,
        "check",
        "246",
        "in",
        "--timeout",
        "99",
        "--run",
        "echo $$ > pid; sleep 99",
    ]
    with subprocess.Popen(command, cwd=folder) as checking:
        while not (folder / "pid").exists() or not (pid := (folder / "pid").read_text()):
            time.sleep(0.01)
        os.kill(checking.pid, signal.SIGHUP)
    assert not psutil.pid_exists(int(pid))


def test_a_seeded_pack_is_the_desks(visitor):
    pack = patience("pack", 246, "--seed", 5).stdout.decode()
    assert PACK != pack == visitor.open("/10-20-30/test-pack.in?seed=5").html
    assert visitor.open("/10-20-30/test-pack.out?seed=5").html != RIGHT
