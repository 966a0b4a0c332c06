"""From the files that a course site exports, or any others, to what each student handed in."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from simulation.judging.course_sites import Student, at_canvas, at_moodle
from simulation.judging.handed_files import File
from simulation.judging.programs import programs_among
from simulation.messages import InputError


@dataclass
class Submission:
    name: str
    id: str
    files: list[File] = field(default_factory=list)

    @property
    def outputs(self) -> list[File]:
        return [file for file in self.files if file.may_be_output]


def submissions_in(found: Iterable[File], by_program: bool = False) -> list[Submission]:
    """One for each student whom a course site names. Otherwise one for each output, or program."""
    files = list(found)
    if len(files) == 1 and files[0].is_damaged_zip:
        raise InputError(
            "%(file)s cannot be read as a zip file. It may be missing, or cut short.",
            file=printable(files[0].path.name),
        )
    # Much else is named as Canvas would, such as CS101_2026_001_task.zip, but not as a class is.
    is_canvas = len({at_canvas(file.path) for file in files} - {None}) > 1
    students: dict[Student, Submission] = {}
    loose: list[File] = []
    for file in files:
        if student := at_moodle(file.path) or (is_canvas and at_canvas(file.path)):
            new = Submission(printable(student.name), student.id)
            students.setdefault(student, new).files.append(file)
        else:
            loose.append(file)
    return [*students.values(), *(_programs(loose) if by_program else _outputs(loose))]


def _alone(file: File, *parts: File) -> Submission:
    return Submission(printable(str(file.path)), printable(file.path.stem), [file, *parts])


def _outputs(files: list[File]) -> Iterator[Submission]:
    """A program with no output of its name, or in a folder of its own, has a row to say so."""
    outputs = Counter(file.path.parent for file in files if file.may_be_output)
    stems = {file.path.with_suffix("") for file in files if file.may_be_output}
    programs = set(programs_among([file for file in files if file.is_source]))
    in_folder = Counter(file.path.parent for file in programs)
    for file in files:
        folder = file.path.parent
        is_paired = file.path.with_suffix("") in stems or outputs[folder] == 1 == in_folder[folder]
        if file.may_be_output or (file in programs and not is_paired):
            yield _alone(file)


def _programs(files: list[File]) -> Iterator[Submission]:
    """Each with the sources in its folder, or beneath it, that are no programs."""
    sources = [file for file in files if file.is_source]
    programs = programs_among(sources)
    parts = set(sources).difference(programs)
    for program in programs:
        yield _alone(program, *(part for part in parts if program.path.parent in part.path.parents))


def printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in name)
