"""What students' programs can reach. These are harmless, and try only the test's own things."""

import csv
import os
import shutil
import socket
import sys

import pytest

from tests.course import NO_CHAINS, PACK, RIGHT, printing, zipped
from tests.known import CASES
from tests.servers import PATIENCE, patience
from tests.systems import CONFINED, needs_a_sandbox, needs_a_unix_shell

PYTHON = f'"{sys.executable}" {{}}'


@pytest.fixture
def mark(tmp_path):
    (tmp_path / "in").write_text(PACK)

    def mark(programs, *options, command=PYTHON, **how):
        files = {
            f"{name.partition('.')[0]}_{n}_assignsubmission_file/{name}": text
            for n, (name, text) in enumerate(programs.items())
        }
        (tmp_path / "all.zip").write_bytes(zipped(files))
        arguments = "all.zip", "--run", command, "--csv", "marks.csv", "--timeout", 60, *options
        done = patience("mark", 246, "in", *arguments, cwd=tmp_path, **how)
        if done.returncode == 2:
            return done.stderr.decode()
        _, *rows = csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
        return {row[0]: row[1] for row in rows}

    return mark


@needs_a_sandbox
def test_a_program_reaches_nothing_but_its_own(mark, tmp_path):
    (tmp_path / "answers").write_text(RIGHT)
    judge = [str(PATIENCE), "judge", "246"]
    with socket.create_server(("127.0.0.1", 0)) as server:
        tries = {
            "reads": f"open({str(tmp_path / 'answers')!r})",
            "writes": f"open({str(tmp_path / 'written')!r}, 'w')",
            "calls": f"import socket; socket.create_connection({server.getsockname()})",
            "asks": "import os; os.environ['HER_SECRET']",
            "imports": "import simulation",
            "judges": f"from subprocess import run; run({judge}, stdout=2, check=True)",
        }
        programs = {f"{name}.py": f"{line}\n{printing(RIGHT)}" for name, line in tries.items()}
        programs["own.py"] = f"open('a', 'w'); open('/tmp/b', 'w')\n{printing(RIGHT)}"
        env = os.environ | {"HER_SECRET": "1"}
        confined = mark(programs, env=env)
        assert not (tmp_path / "written").exists()
        assert confined == dict.fromkeys(tries, "Crash: exit status 1") | {"own": "Correct"}
        del programs["own.py"]
        assert mark(programs, "--no-sandbox", env=env) == dict.fromkeys(tries, "Correct")


@needs_a_sandbox
@pytest.mark.thorough
def test_memory_and_processes_are_capped(mark):
    programs = {
        "large.py": "import time\nheld = b'x' * 1_200_000_000\ntime.sleep(30)",
        "many.py": "import os\nos.system('sleep 30 & ' * 80 + 'wait')",
    }
    assert [verdict.partition(":")[0] for verdict in mark(programs).values()] == [
        "Memory limit",
        "Too many processes",
    ]


TEXT = RIGHT.replace("\n", "\\n")


@needs_a_sandbox
@pytest.mark.thorough
@pytest.mark.parametrize(
    ("command", "name", "source"),
    [
        ("python3 {}", "a.py", printing(RIGHT)),
        ("node {}", "a.js", f'process.stdout.write("{TEXT}")'),
        (
            "g++ {} -o in && ./in",
            "a.cpp",
            f'#include <iostream>\nint main() {{ std::cout << "{TEXT}"; }}',
        ),
        (
            "javac {} && java Main",
            "Main.java",
            f"class Main {{ public static void main(String[] a) {{\n"
            f'System.out.print("{TEXT}"); }} }}',
        ),
    ],
    ids=["Python", "JavaScript", "C++", "Java"],
)
def test_each_language_runs(mark, command, name, source):
    if not shutil.which(command.split()[0]):
        pytest.skip("it is not installed")
    assert list(mark({name: source}, command=command).values()) == ["Correct"]


def test_where_it_cannot_confine_it_refuses(mark):
    said = mark({"a.py": printing(RIGHT)}, env=os.environ | {"PATH": ""})
    assert ("bubblewrap" in said, "--no-sandbox" in said) == (True, True)


@needs_a_unix_shell
@pytest.mark.parametrize("command", ["no-such {}", "sh stub {}"])
def test_a_command_that_cannot_start_is_nobodys_crash(mark, tmp_path, command):
    (tmp_path / "stub").write_text("echo Python was not found >&2; exit 49")
    said = mark({"a.py": printing(RIGHT), "b.py": "pass"}, *CONFINED, command=command)
    assert "could not be run" in said


def test_two_programs_that_disagree_are_checked_by_hand(tmp_path):
    files = {
        "Ann_1_assignsubmission_file/a.py": printing(RIGHT),
        "Ann_1_assignsubmission_file/b.py": "",
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    done = patience(
        "mark", 246, "-", tmp_path / "all.zip", "--run", PYTHON, *CONFINED, given=PACK.encode()
    )
    assert b"a.py: Correct, 8 right | b.py: No output" in done.stdout


def test_canvas_renames_no_module_out_of_reach():
    files = CASES / "courses" / "pack-246.in", CASES / "courses" / "canvas-uuid.zip"
    assert patience("mark", 246, *files, "--run", PYTHON, *CONFINED).returncode == 0


def test_without_decks_feedback_gives_away_nothing_that_a_program_printed(tmp_path):
    files = CASES / "courses" / "pack-246.in", CASES / "courses" / "echo.zip"
    patience("mark", 246, *files, "--run", PYTHON, *CONFINED, "--feedback", tmp_path, "--no-decks")
    pages = [page.read_text("utf-8") for page in tmp_path.iterdir()]
    secrets = [*RIGHT.splitlines(), PACK[:20]]
    assert (len(pages), [one for one in secrets for page in pages if one in page]) == (2, [])


@needs_a_unix_shell
def test_what_a_command_makes_is_never_taken_from_her_folder(mark, tmp_path):
    (tmp_path / "made.py").write_text(printing(RIGHT))
    command = f'{PYTHON} && "{sys.executable}" made.py'
    program = f"open('made.py', 'w').write({printing(NO_CHAINS)!r})"
    assert mark({"a.py": program}, *CONFINED, command=command) == {"a": "Wrong answer"}
