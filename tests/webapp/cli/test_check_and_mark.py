import csv
import os
import subprocess
from io import BytesIO

import psutil
import pytest
from click.testing import CliRunner

from tests.servers import PATIENCE, patience
from tests.systems import needs_a_unix_shell
from tests.wrong_solutions import solve
from webapp.cli import main

PACK = CliRunner().invoke(main, ["test-pack", "246"]).stdout
RIGHT, NO_CHAINS = solve("246", PACK), solve("246", PACK, "No chains")


@pytest.fixture
def folder(tmp_path):
    for name, text in {"in": PACK, "right": RIGHT, "wrong": NO_CHAINS}.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@needs_a_unix_shell
@pytest.mark.parametrize(
    ("command", "status", "told"),
    [
        ("cmp -s - in && cat right", 0, ["All correct"]),
        (
            "head -4 wrong; printf Lo; kill -SEGV $$",
            1,
            ["SIGSEGV, after 4 of 8 answers", "Diagnosis: No chains"],
        ),
        ("cat right; echo oops >&2; exit 3", 1, ["exit status 3, after 8 of 8", "stderr: oops"]),
        ("head -2 right; tr '\\0' x < /dev/zero", 1, ["Too much output", "after 2 of 8"]),
        ("no-such-program", 2, []),
    ],
)
def test_running_a_solution(folder, command, status, told):
    done = patience("check", 246, "in", "--run", command, "--timeout", 100, cwd=folder)
    assert (done.returncode, [part for part in told if part not in done.stdout.decode()]) == (
        status,
        [],
    )


@needs_a_unix_shell
def test_a_hang_is_a_verdict_and_leaves_no_process(folder):
    command = "head -3 right; setsid sleep 999 & echo $! > pids; echo $$ >> pids; exec sleep 999"
    done = patience("check", 246, "in", "--run", command, "--timeout", 1, cwd=folder)
    assert b"Time limit: stopped after 1 seconds, after 3 of 8" in done.stdout
    for pid in map(int, (folder / "pids").read_text().split()):
        assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_a_pipe_that_claims_to_seek_is_not_believed(folder):
    class Pipe(BytesIO):
        def seek(self, *arguments):
            return 0

    done = CliRunner().invoke(
        main, ["check", "246", str(folder / "in"), "-"], Pipe(NO_CHAINS.encode())
    )
    assert "Diagnosis: No chains." in done.stdout


def test_a_closed_output_pipe_does_not_change_the_verdict(folder):
    closed, pipe = os.pipe()
    os.close(closed)
    done = subprocess.run(
        [PATIENCE, "check", "246", "in", "right"], cwd=folder, stdout=pipe, stderr=subprocess.PIPE
    )
    os.close(pipe)
    assert (done.returncode, done.stderr) == (0, b"")


def test_marking_a_folder(folder):
    files = {
        "=1+1.txt": NO_CHAINS.encode("utf-16"),
        "b": b"",
        "c": b"\x7fELF\0\0",
        "学生": RIGHT.encode(),
    }
    (folder / "class").mkdir()
    for name, data in files.items():
        (folder / "class" / name).write_bytes(data)
    done = patience(
        "mark", 246, "../in", ".", "gone", "../wrong", "--csv", "marks.csv", cwd=folder / "class"
    )
    _, *rows = csv.reader((folder / "class" / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [(row[0], row[1], row[4]) for row in rows] == [
        ("'=1+1.txt", "Wrong answer", "No chains"),
        ("b", "Empty file", ""),
        ("c", "Check by hand", ""),
        ("学生", "Correct", ""),
        ("gone", "Check by hand", ""),
        ("../wrong", "Wrong answer", "No chains"),
    ]
    same = [
        one == other for one, other in zip(RIGHT.splitlines(), NO_CHAINS.splitlines(), strict=True)
    ]
    assert rows[0][2:4] == [str(sum(same)), str(same.index(False) + 1)]
    assert (done.returncode, done.stdout.decode().splitlines()[-3].split()) == (
        1,
        ["2", "No", "chains"],
    )
    assert patience("mark", 246, "in", "right", cwd=folder).returncode == 0


@needs_a_unix_shell
def test_a_program_gets_plain_text_from_a_file_in_utf_16(folder):
    (folder / "wide").write_text(PACK, "utf-16")
    command = "cmp -s - in && cat right"
    assert patience("check", 246, "wide", "--run", command, cwd=folder).returncode == 0
