"""Running each student's program, in a folder of its own."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from simulation import limits
from simulation.checking.key import AnswerKey
from simulation.checking.review import NO_OUTPUT, Review, after_failure, by_hand, reviewed
from simulation.marking.files import File, shown
from simulation.marking.programs import programs_among
from simulation.marking.rows import Course, Output
from simulation.marking.sites import first_name_of
from simulation.marking.submissions import Student, Submission
from simulation.messages import Message
from webapp.cli import refusals
from webapp.cli.options import BadInput
from webapp.cli.running import Ran, Start, Task, run_solution, unconfined, was_not_found
from webapp.cli.samples import GREETING, sample_like
from webapp.cli.sandbox import CACHE, Sandbox

_A_WORD = re.compile(r"""'[^']*'|"[^"]*"|[^\s;&|<>()"']+""")
#: The file endings that a command takes, if it names one of these programs.
_LANGUAGES = {
    r"python[\d.]*|pypy3?|py": (".py",),
    r"node": (".js", ".mjs"),
    r"javac?": (".java",),
    r"g\+\+|clang\+\+|gcc|clang|cc": (".cpp", ".cc", ".cxx", ".c"),
}
_NOT_RUN = Message("No program for this command")
_A_PART = Message("Given to a program as one of its sources")
#: A compiler's first run can take far longer than its later ones.
_SECONDS_FOR_A_SAMPLE = 120
_LONGEST_SCRIPT = 100_000

#: A student's source files, by their names.
Sources = Mapping[PurePosixPath, bytes]
#: Given a command line, a program's folder and the folder to start in, it says how to start.
Starter = Callable[[str, str, str], Start]


class Runner:
    def __init__(self, command: str, task: Task, is_confined: bool) -> None:
        words = [word.strip("\"'") for word in _A_WORD.findall(command)]
        names = [Path(word).stem for word in words]
        known = (e for name, e in _LANGUAGES.items() if any(re.fullmatch(name, n) for n in names))
        self.endings = next(known, None)
        # The command runs in another folder, so the teacher's files need their full paths. Only
        # the first command is rewritten: a name after it, or after -o, may be a file that it makes.
        first, *rest = re.split(r"(&&|;|\|\||\s-o\s+\S+|>\s*\S+)", command, maxsplit=1)
        self.command = _A_WORD.sub(_in_full, first) + "".join(rest)
        named = (Path(word.strip("\"'")) for word in _A_WORD.findall(self.command))
        hers = [path for path in named if path.is_absolute() and os.path.isfile(path)]  # noqa: PTH113
        self.task = task
        self.sandbox = Sandbox(_programs_named(words, hers), hers) if is_confined else None
        self.runs: list[tuple[PurePosixPath, Ran]] = []
        #: The file endings whose sample has been tried, and those that the sandbox may be stopping.
        self.tried: set[str] = set()
        self.in_doubt: set[str] = set()
        #: What compilers cached for the samples. Without it, Go would spend each student's time
        #: on compiling its own library.
        self.cache = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)

    def close(self) -> None:
        self.cache.cleanup()

    def run(self, program: PurePosixPath, sources: Sources) -> Ran:
        if self.sandbox and program.suffix not in self.tried:
            self.tried.add(program.suffix)
            self._try_a_sample(self.sandbox, program)
        with _folder_with(sources) as folder:
            if self.sandbox:
                # Each gets a copy, so that no program can change what another is built from.
                shutil.copytree(self.cache.name, Path(folder, CACHE))
            starter = self.sandbox.start if self.sandbox else _unconfined
            ran = self._run_in(folder, program, starter, self.task)
        self.runs.append((program, ran))
        return ran

    def check_that_it_started(self) -> None:
        """Raise if the programs all failed through a fault of the command or of the sandbox."""
        for ending in sorted(self.in_doubt):
            runs = [ran for program, ran in self.runs if program.suffix == ending]
            if not any(ran.output for ran in runs):
                raise refusals.maybe_hidden_language(ending, _complaint(runs[0]))
        if self.runs and all(ran.status and not ran.output for _, ran in self.runs):
            program, first = self.runs[0]
            lost = next((ran for _, ran in self.runs if was_not_found(self.command, ran)), None)
            # If an empty file fails in just the same way, the student's code was never reached.
            if lost or first == self.run(program, {program: b""}):
                raise BadInput(f"The command could not be run: {_complaint(lost or first)}")

    def _try_a_sample(self, sandbox: Sandbox, program: PurePosixPath) -> None:
        """Raise if the sandbox stops a right program in this language."""
        name, source = sample_like(program, self.command)
        task = self.task._replace(seconds=max(self.task.seconds, _SECONDS_FOR_A_SAMPLE))
        with _folder_with({name: source}) as folder:
            confined = self._run_in(folder, name, sandbox.start, task)
            if (cache := Path(folder, CACHE)).is_dir():
                shutil.copytree(
                    cache, self.cache.name, dirs_exist_ok=True, ignore_dangling_symlinks=True
                )
        if GREETING in confined.output and not confined.failure:
            return
        with _folder_with({name: source}) as folder:
            free = self._run_in(folder, name, sandbox.start_with_nothing_hidden, task)
        if self._progress(free) > self._progress(confined):
            raise refusals.hidden_language(program.suffix, _complaint(confined))
        # If both fail alike, the sample just does not suit the command, which may add a main.
        if free != confined and GREETING not in confined.output:
            self.in_doubt.add(program.suffix)

    def _progress(self, sample: Ran) -> tuple[bool, ...]:
        """Rank a sample's run. Its output comes first, since a pipe may swallow its status."""
        was_found = not was_not_found(self.command, sample)
        return GREETING in sample.output, not sample.failure, was_found

    def _run_in(self, folder: str, program: PurePosixPath, starter: Starter, task: Task) -> Ran:
        copy = _inside(folder, program)
        line = re.sub(r"""(["']?)\{\}\1""", lambda _: _quoted(copy), self.command)
        ran = run_solution(starter(line, folder, str(copy.parent)), task)
        return ran._replace(errors=ran.errors.replace(folder, ""))


def _complaint(ran: Ran) -> str:
    return ran.errors or str(ran.failure or NO_OUTPUT)


def _unconfined(command: str, _folder: str, inner: str) -> Start:
    return unconfined(command, inner)


@contextmanager
def _folder_with(sources: Sources) -> Iterator[str]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, data in sources.items():
            (copy := _inside(folder, name)).parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(data)
        yield folder


def _programs_named(words: list[str], hers: list[Path]) -> list[str]:
    """Find the programs that a command starts, itself or through a script of the teacher's."""
    words = [*words, *(word for file in hers for word in _words_of_a_script(file))]
    names = {*(word for word in words if os.sep not in word), *map(str, hers)}
    return [found for name in names if (found := shutil.which(name))]


def _words_of_a_script(file: Path) -> list[str]:
    try:
        with file.open(encoding="utf-8", errors="replace") as opened:
            text = opened.read(_LONGEST_SCRIPT)
    except OSError:
        return []
    if file.suffix != ".sh" and not text.startswith("#!"):
        return []
    without_comments = re.sub(r"(?<!\S)#(?!!).*", "", text)
    return re.findall(r"[\w./+-]+", without_comments)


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
        course.add(submission, outputs, Review(Message("No program")))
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
    review = reviewed(key, ran.output)
    if ran.failure:
        review = after_failure(review, ran.failure, ran.errors)
    return Output(shown(program), review, ran.output)


def _in_full(word: re.Match[str]) -> str:
    path = Path(word[0].strip("\"'"))
    return _quoted(path.absolute()) if os.path.isfile(path) else word[0]  # noqa: PTH113


def _inside(folder: str, name: PurePosixPath) -> Path:
    return Path(folder, *(re.sub(r"[^\w .+-]|^\.", "_", part) for part in name.parts))


def _quoted(path: Path) -> str:
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))
