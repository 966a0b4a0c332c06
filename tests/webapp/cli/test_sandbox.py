"""What students' programs can reach. These are harmless, and try only the test's own things."""

import csv
import os
import shutil
import socket
import sys
from pathlib import Path

import pytest

from tests.course import NO_CHAINS, PACK, RIGHT, printing, zipped
from tests.known import CASES
from tests.servers import PATIENCE, patched_command, patience
from tests.systems import CONFINED, needs_a_sandbox, needs_a_unix_shell

PYTHON = f'"{sys.executable}" {{}}'


@pytest.fixture
def mark(tmp_path):
    (tmp_path / "in").write_text(PACK)

    def mark(programs, *options, command=PYTHON, patch=None, **how):
        files = {
            f"{name.partition('.')[0]}_{n}_assignsubmission_file/{name}": text
            for n, (name, text) in enumerate(programs.items())
        }
        (tmp_path / "all.zip").write_bytes(zipped(files))
        arguments = "all.zip", "--run", command, "--csv", "marks.csv", "--timeout", 60, *options
        if patch:
            how["command"] = patched_command(tmp_path, *patch)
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
        ("gcc {} -o a && ./a", "a.c", f'#include <stdio.h>\nint main() {{ printf("{TEXT}"); }}'),
        ("go run {}", "a.go", f'package main\nimport "fmt"\nfunc main() {{ fmt.Print("{TEXT}") }}'),
        ("rustc {} -o a && ./a", "a.rs", f'fn main() {{ print!("{TEXT}"); }}'),
    ],
    ids=["Python", "JavaScript", "C++", "Java", "C", "Go", "Rust"],
)
def test_each_language_runs(mark, command, name, source):
    if not shutil.which(command.split()[0]):
        pytest.skip(f"{command.split()[0]} is not installed")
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
    files += ("--site", "canvas")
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


# The stand-in toolchains below have the layouts of real ones, and run their "source" as a script.
SCRIPT = f"printf '{TEXT}'"


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A teacher's home folder, with her own programs first on the PATH."""
    home = tmp_path / "home"
    folders = [str(home / name) for name in ("bin", ".local/bin", ".cargo/bin", "sdk/go/bin")]
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", os.pathsep.join([*folders, os.environ["PATH"]]))
    return home


def install_go(home, first="true"):
    root = home / "sdk/go"
    needs = [script(root / name, "") for name in ("pkg/tool/compile", "src/fmt/a.go", "go.env")]
    lines = [
        f'[ "$1" = env ] && exec echo {root}',
        f"cat {' '.join(map(str, needs))} >/dev/null || exit 2",
        first,
        'grep -q "package main" "$2" && exec echo ready',
        'exec sh "$2"',
    ]
    script(root / "bin/go", "\n".join(lines))


def install_rustup(home):
    root = home / ".rustup/toolchains/stable"
    library = script(root / "lib/std", 'sh "$1"')
    script(root / "bin/rustc", f'[ "$1" = --print ] && exec echo {root}; exec {library} "$1"')
    script(home / ".cargo/bin/rustup", 'exec "$HOME/.rustup/toolchains/stable/bin/rustc" "$@"')
    (home / ".cargo/bin/rustc").symlink_to("rustup")


@needs_a_sandbox
@pytest.mark.parametrize("command", ["go run {}", "sh run.sh {}", "go run {} | cat"])
@pytest.mark.parametrize("is_linked", [False, True])
def test_go_is_let_in(mark, home, tmp_path, command, is_linked):
    install_go(home)
    if is_linked:
        (home / "bin").mkdir()
        (home / "bin/go").symlink_to("../sdk/go/bin/go")
    (tmp_path / "run.sh").write_text('go run "$1"')
    assert mark({"a.go": SCRIPT}, command=command) == {"a": "Correct"}


@needs_a_sandbox
@pytest.mark.parametrize("folder", ["", ".cargo/bin"])
def test_rustups_rust_is_let_in_without_its_credentials(mark, home, folder):
    install_rustup(home)
    secret = script(home / ".cargo/credentials.toml", "")
    programs = {"a.rs": SCRIPT, "b.rs": f"test -e {secret} || exit 3"}
    command = f"{home / folder / 'rustc' if folder else 'rustc'} {{}}"
    assert mark(programs, command=command) == {"a": "Correct", "b": "Crash: exit status 3"}


@needs_a_sandbox
@pytest.mark.parametrize("prefix", ["home", "home/.local", "."])
def test_a_bin_folder_of_her_own_brings_in_nothing_else_of_hers(mark, home, tmp_path, prefix):
    run = script(tmp_path / prefix / "bin/run", 'sh "$1"')
    hers = [script(tmp_path / prefix / f"{name}/a", SCRIPT) for name in ("bin", "share", "src")]
    programs = {f"{path.parent.name}.sh": f"sh {path} || exit 3" for path in hers}
    marks = mark(programs | {"own.sh": SCRIPT}, command=f"{run} {{}}")
    assert (marks.pop("own"), set(marks.values())) == ("Correct", {"Crash: exit status 3"})


@needs_a_sandbox
def test_the_version_first_on_her_path_is_the_one_that_runs(mark, home):
    script(home / "sdk/go/bin/cat", 'sh "$1"')
    assert mark({"a.sh": SCRIPT}, command="cat {} | tee") == {"a": "Correct"}


@needs_a_sandbox
def test_no_student_pays_for_a_cold_cache_or_changes_anothers(mark, home):
    install_go(home, "[ -e ~/.cache/std ] || { sleep 3; mkdir -p ~/.cache; touch ~/.cache/std; }")
    programs = dict.fromkeys(("a.go", "b.go"), f"rm ~/.cache/std; {SCRIPT}")
    marks = mark(programs, "--timeout", 2, command="go run {}")
    assert marks == {"a": "Correct", "b": "Correct"}


def install_a_launcher(home):
    """A language that we cannot ask where it is, behind a version manager."""
    script(home / ".versions/1/lang", 'sh "$1"')
    script(home / "bin/lang", '"$HOME/.versions/1/lang" "$1" || { echo "No $1" >&2; exit 1; }')


@needs_a_sandbox
@pytest.mark.parametrize("command", ["lang {}", "lang {} | cat", "lang {} > /tmp/o && cat /tmp/o"])
def test_a_hidden_language_is_blamed_on_the_sandbox(mark, home, tmp_path, command):
    install_a_launcher(home)
    said = mark({"a.sh": f"touch {tmp_path}/ran; {SCRIPT}", "b.sh": SCRIPT}, command=command)
    assert "The sandbox stops this command" in said
    assert [name for name in ("ran", "marks.csv") if (tmp_path / name).exists()] == []


@needs_a_sandbox
def test_the_advice_for_a_hidden_language_works(mark, home):
    install_a_launcher(home)
    assert mark({"a.sh": SCRIPT}, command=f"{home}/.versions/1/lang {{}}") == {"a": "Correct"}


@needs_a_sandbox
def test_one_hidden_language_among_several_is_noticed(mark, home, tmp_path):
    install_a_launcher(home)
    script(tmp_path / "run", 'case "$1" in *.sh) lang "$1";; *) sh "$1";; esac')
    assert "A small .sh program" in mark({"a.pl": SCRIPT, "b.sh": SCRIPT}, command="./run {}")


@needs_a_sandbox
def test_a_language_that_needs_to_write_in_her_home_is_nobodys_crash(mark, home):
    script(home / "settings", "")
    script(home / "bin/lang", f'sh {home}/settings && touch {home}/lock && sh "$1"')
    said = mark({"a.sh": SCRIPT}, command="lang {} | cat")
    assert ("The sandbox may be the cause" in said, (home / "lock").exists()) == (True, False)


@needs_a_sandbox
def test_a_command_that_suits_no_sample_still_marks(mark):
    programs = {"a.sh": f"solve() {{ {SCRIPT}; }}", "b.sh": "exit 3"}
    marks = mark(programs, command=". {} >/dev/null; solve")
    assert marks == {"a": "Correct", "b": "Crash: exit status 3"}


@needs_a_sandbox
@pytest.mark.thorough
@pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")
def test_a_sanitizer_that_passes_the_cap_is_nobodys_crash(mark):
    said = mark({"a.c": "int main() {}"}, command="gcc -fsanitize=address {} -o a && ./a")
    assert "The sandbox stops this command" in said


APPARMOR = "kernel/apparmor_restrict_unprivileged_userns"
NO_LOOPBACK = "loopback: Failed RTM_NEWADDR: Operation not permitted"
NO_NAMESPACE = "No permissions to create new namespace"


@pytest.fixture
def refusal(mark, home, tmp_path):
    """What the command says when bubblewrap fails, on a kernel with a given setting."""

    def refusal(error, setting, value):
        script(home / "bin/bwrap", f"echo 'bwrap: {error}' >&2; exit 1")
        script(home / "bin/prlimit", "")
        (file := tmp_path / "sys" / setting).parent.mkdir(parents=True)
        file.write_text(f"{value}\n")
        patch = [
            "import pathlib, webapp.cli.refusals as refusals",
            f"refusals._KERNEL_SETTINGS = pathlib.Path({str(tmp_path / 'sys')!r})",
        ]
        return mark({"a.py": printing(RIGHT)}, patch=patch)

    return refusal


@needs_a_unix_shell
@pytest.mark.parametrize("error", [NO_LOOPBACK, "setting up uid map: Permission denied"])
def test_on_ubuntu_the_cure_comes_first_as_the_manual_gives_it(refusal, error):
    *before, last = refusal(error, APPARMOR, 1).splitlines()
    commands = [line.strip() for line in before if line.startswith("  sudo ")]
    manual = (Path(__file__).parents[3] / "docs/marking.md").read_text("utf-8")
    assert commands[-1] == "sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"
    assert "\n".join(["```sh", *commands, "```"]) in manual
    assert ("--no-sandbox" in "".join(before), "--no-sandbox" in last) == (False, True)


@needs_a_unix_shell
@pytest.mark.parametrize(
    ("error", "setting", "value", "advice"),
    [
        (NO_NAMESPACE, APPARMOR, 1, "container"),
        (NO_NAMESPACE, "kernel/unprivileged_userns_clone", 0, "unprivileged_userns_clone=1"),
        ("Creating new namespace failed", "user/max_user_namespaces", 0, "max_user_namespaces="),
        (NO_LOOPBACK, APPARMOR, 0, NO_LOOPBACK),
        ("Unknown option", APPARMOR, 1, "Unknown option"),
    ],
)
def test_another_cause_does_not_get_ubuntus_cure(refusal, error, setting, value, advice):
    said = refusal(error, setting, value)
    assert (advice in said, "apparmor" in said.lower()) == (True, False)
