"""Running each student's program, in a folder of its own."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from simulation import limits
from simulation.checking.findings import Finding
from simulation.checking.key import AnswerKey
from simulation.checking.review import Review, by_hand, reviewed
from simulation.marking.files import File, shown
from simulation.marking.programs import programs_among
from simulation.marking.rows import NO_OUTPUT, Course, Output, Row
from simulation.marking.submissions import Submission
from simulation.messages import Message
from webapp.cli.options import BadInput
from webapp.cli.running import Ran, Task, run_solution, unconfined
from webapp.cli.sandbox import Sandbox

_A_WORD = re.compile(r"""'[^']*'|"[^"]*"|[^\s;&|<>()"']+""")
#: By a word in the command, the endings of the files that it takes.
_LANGUAGES = {
    r"python[\d.]*|pypy3?|py": (".py",),
    r"node": (".js", ".mjs"),
    r"javac?": (".java",),
    r"g\+\+|clang\+\+|gcc|clang|cc": (".cpp", ".cc", ".cxx", ".c"),
}
_NOT_RUN = Message("No program for this command")
_A_PART = Message("Given to a program as one of its sources")

#: By the names that a student gave them.
Sources = Mapping[PurePosixPath, bytes]


class Runner:
    def __init__(self, command: str, task: Task, is_confined: bool) -> None:
        words = [word.strip("\"'") for word in _A_WORD.findall(command)]
        names = [Path(word).stem for word in words]
        known = (e for name, e in _LANGUAGES.items() if any(re.fullmatch(name, n) for n in names))
        self.endings = next(known, None)
        # Her own files, such as a script, are named in full. What the command makes is not hers.
        made = {Path(word) for word in re.findall(r"(?:-o|>)\s*([^\s;&|]+)", command)}
        hers = {w: Path(w).absolute() for w in words if os.path.isfile(w) and Path(w) not in made}  # noqa: PTH113
        self.command = _A_WORD.sub(
            lambda word: _quoted(path) if (path := hers.get(word[0].strip("\"'"))) else word[0],
            command,
        )
        self.task = task
        programs = filter(None, map(shutil.which, words))
        self.sandbox = Sandbox(programs, hers.values()) if is_confined else None
        self.runs: list[tuple[PurePosixPath, Ran]] = []

    def run(self, program: PurePosixPath, sources: Sources) -> Ran:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for name, data in sources.items():
                (copy := _inside(folder, name)).parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(data)
            copy = _inside(folder, program)
            line = re.sub(r"""(["']?)\{\}\1""", lambda _: _quoted(copy), self.command)
            start = self.sandbox.start(line, folder) if self.sandbox else unconfined(line, folder)
            ran = run_solution(start, self.task)
        self.runs.append((program, ran := ran._replace(errors=ran.errors.replace(folder, ""))))
        return ran

    def check_that_it_started(self) -> None:
        """Raise where the programs all failed, and just as an empty one does."""
        if self.runs and all(ran.status and not ran.output for _, ran in self.runs):
            program, first = self.runs[0]
            if first == self.run(program, {program: b""}):
                raise BadInput(f"The command could not be run: {first.errors or first.failure}")


def marked_by_running(
    key: AnswerKey, submissions: Iterable[Submission], runner: Runner, only: str
) -> Course:
    course = Course()
    for submission in submissions:
        sources = {name: file for name, file in submission.files.items() if file.is_source}
        startable = {
            name: file
            for name, file in course.chosen(submission, only).items()
            if _is_startable(course, file, runner)
        }
        programs = programs_among(startable)
        for name in startable.keys() - programs:
            course.leave_out(startable[name], _A_PART)
        outputs = [_output_of(key, runner, program, sources) for program in programs]
        outputs += [
            Output(shown(name), by_hand(file.open))
            for name, file in submission.files.items()
            if file.is_unopened and isinstance(file.open, Message)
        ]
        if outputs or submission.student.site:
            none = [Output("", Review(Message("No program")))]
            course.rows.append(Row(submission.student, outputs or none))
    runner.check_that_it_started()
    return course


def _is_startable(course: Course, file: File, runner: Runner) -> bool:
    if file.is_source and (not runner.endings or file.path.suffix.lower() in runner.endings):
        return True
    if not file.is_unopened:
        course.leave_out(file, file.open if isinstance(file.open, Message) else _NOT_RUN)
    return False


def _output_of(
    key: AnswerKey, runner: Runner, program: PurePosixPath, files: Mapping[PurePosixPath, File]
) -> Output:
    sources = {}
    for name, file in files.items():
        if program.parent in name.parents:
            if isinstance(data := file.read(limits.RUN_BYTES), Message):
                return Output(shown(program), by_hand(data))
            sources[name.relative_to(program.parent)] = data
    ran = runner.run(PurePosixPath(program.name), sources)
    review = reviewed(key, ran.output) if ran.output.strip() else Review(NO_OUTPUT, 0)
    if ran.failure:
        told = [Finding(ran.failure, None, ran.errors), *review.findings[review.is_correct :]]
        review = replace(review, verdict=ran.failure, findings=told)
    return Output(shown(program), review, ran.output)


def _inside(folder: str, name: PurePosixPath) -> Path:
    return Path(folder, *(re.sub(r"[^\w .+-]|^\.", "_", part) for part in name.parts))


def _quoted(path: Path) -> str:
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))
