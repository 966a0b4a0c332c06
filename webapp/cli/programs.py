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
from simulation.marking.sites import first_name_of
from simulation.marking.submissions import Student, Submission
from simulation.messages import Message
from webapp.cli.options import BadInput
from webapp.cli.running import Ran, Task, run_solution, unconfined, was_not_found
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
        # Her own files, such as a script, are named in full. What a command makes is never hers,
        # so any after the first command, or after -o, have to be given in full already.
        first, *rest = re.split(r"(&&|;|\|\||\s-o\s+\S+|>\s*\S+)", command, maxsplit=1)
        self.command = _A_WORD.sub(_in_full, first) + "".join(rest)
        named = (Path(word.strip("\"'")) for word in _A_WORD.findall(self.command))
        hers = [path for path in named if path.is_absolute() and os.path.isfile(path)]  # noqa: PTH113
        self.task = task
        programs = filter(
            None, map(shutil.which, [*(w for w in words if os.sep not in w), *map(str, hers)])
        )
        self.sandbox = Sandbox(programs, hers) if is_confined else None
        self.runs: list[tuple[PurePosixPath, Ran]] = []

    def run(self, program: PurePosixPath, sources: Sources) -> Ran:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for name, data in sources.items():
                (copy := _inside(folder, name)).parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(data)
            copy = _inside(folder, program)
            line = re.sub(r"""(["']?)\{\}\1""", lambda _: _quoted(copy), self.command)
            at = str(copy.parent)
            start = self.sandbox.start(line, folder, at) if self.sandbox else unconfined(line, at)
            ran = run_solution(start, self.task)
        self.runs.append((program, ran := ran._replace(errors=ran.errors.replace(folder, ""))))
        return ran

    def check_that_it_started(self) -> None:
        """Raise where the programs all failed, for want of a command or as an empty one does."""
        if self.runs and all(ran.status and not ran.output for _, ran in self.runs):
            program, first = self.runs[0]
            lost = next((ran for _, ran in self.runs if was_not_found(self.command, ran)), None)
            if lost or first == self.run(program, {program: b""}):
                ran = lost or first
                raise BadInput(f"The command could not be run: {ran.errors or ran.failure}")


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
        outputs = [
            _output_of(key, runner, program, sources, submission.student) for program in programs
        ]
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
    key: AnswerKey,
    runner: Runner,
    program: PurePosixPath,
    files: Mapping[PurePosixPath, File],
    student: Student,
) -> Output:
    def own(name: PurePosixPath) -> PurePosixPath:
        return name.with_name(first_name_of(name.name)) if student.site == "Canvas" else name

    sources = {}
    # The program comes last, in case another version of it has the same name.
    for name in sorted(files, key=lambda name: name == program):
        if isinstance(data := files[name].read(limits.RUN_BYTES), Message):
            return Output(shown(program), by_hand(data))
        sources[own(name)] = data
    ran = runner.run(own(program), sources)
    review = reviewed(key, ran.output) if ran.output.strip() else Review(NO_OUTPUT, 0)
    if ran.failure:
        told = [Finding(ran.failure, None, ran.errors), *review.findings[review.is_correct :]]
        review = replace(review, verdict=ran.failure, findings=told)
    return Output(shown(program), review, ran.output)


def _in_full(word: re.Match[str]) -> str:
    path = Path(word[0].strip("\"'"))
    return _quoted(path.absolute()) if os.path.isfile(path) else word[0]  # noqa: PTH113


def _inside(folder: str, name: PurePosixPath) -> Path:
    return Path(folder, *(re.sub(r"[^\w .+-]|^\.", "_", part) for part in name.parts))


def _quoted(path: Path) -> str:
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))
