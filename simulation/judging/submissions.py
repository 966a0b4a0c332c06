"""From the files that a course site exports, or any others, to what each student handed in."""

import html
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from simulation.judging.words import decoded

SOURCES = {
    *(".c", ".cc", ".cpp", ".cxx", ".cs", ".go", ".h", ".hpp", ".hs", ".java", ".js", ".kt"),
    *(".mjs", ".pas", ".php", ".pl", ".py", ".rb", ".rs", ".scala", ".sh", ".swift", ".ts"),
}
_NOT_OUTPUTS = {
    *SOURCES,
    *(".class", ".doc", ".docx", ".exe", ".in", ".ipynb", ".jar", ".jpeg", ".jpg", ".md", ".o"),
    *(".odt", ".pdf", ".png", ".pyc", ".xlsx"),
}
_NOT_OUTPUT_NAMES = {"readme", "input", "makefile", "license"}
_MOODLE = re.compile(r"(?P<name>.{1,200}?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<rest>.*)")
_CANVAS = re.compile(r"(?P<name>[^_]{1,200})(?:_(?i:late))?_(?P<id>\d+)_\d{3,}_(?P<rest>.+)")
#: What reading a damaged, locked or unusual zip file can raise.
UNREADABLE_ERRORS = (OSError, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_LARGEST_INNER_ZIP = 20_000_000


class File(NamedTuple):
    path: PurePosixPath
    size: int  #: unpacked
    open: Callable[[], IO[bytes]]

    @property
    def is_source(self) -> bool:
        return self.path.suffix.lower() in SOURCES

    @property
    def may_be_output(self) -> bool:
        stem = PurePosixPath(self.own_name).stem.lower()
        return self.path.suffix.lower() not in _NOT_OUTPUTS and stem not in _NOT_OUTPUT_NAMES

    @property
    def own_name(self) -> str:
        """Without what a course site has put before it."""
        found = _MOODLE.fullmatch(self.path.name) or _CANVAS.fullmatch(self.path.name)
        return (found and found["rest"]) or self.path.name

    def read(self, most: int) -> bytes | None:
        """None where it is larger than that."""
        if self.size > most:
            return None
        with self.open() as file:
            data = file.read(most + 1)
        return data if len(data) <= most else None

    def text(self, most: int) -> str | None:
        data = self.read(most)
        if data is None:
            return None
        text = "".join(decoded([data]))
        if self.path.name.lower().endswith("onlinetext.html"):
            # Moodle keeps what was pasted into its box as a page.
            lines = re.sub(r"<(?:br|/p|/div|/pre)\b[^<>]*>", "\n", text)
            return html.unescape(re.sub(r"<[^<>]*>", "", lines)).replace("\xa0", " ")
        return text


@dataclass
class Submission:
    name: str
    id: str
    files: list[File] = field(default_factory=list)

    @property
    def outputs(self) -> list[File]:
        return [file for file in self.files if file.may_be_output]


def unpacked(
    file: File, on_member: Callable[[File], object] = bool, depth: int = 2
) -> Iterator[File]:
    """A zip file's members, and those of any in it. `on_member` sees each before it is read."""
    if file.path.suffix.lower() != ".zip" or not depth:
        yield file
        return
    try:
        is_inner = depth == 1
        archive = ZipFile(
            BytesIO(file.read(_LARGEST_INNER_ZIP) or b"") if is_inner else file.open()
        )
    except UNREADABLE_ERRORS:
        yield file._replace(open=_damaged)
        return
    for member in archive.infolist():
        parts = PurePosixPath(member.filename.replace("\\", "/")).parts
        if not member.is_dir() and not any(is_hidden(part) for part in parts):
            path = file.path.joinpath(*(part for part in parts if part != "/"))
            inner = File(path, member.file_size, partial(archive.open, member))
            on_member(inner)
            yield from unpacked(inner, on_member, depth - 1)


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in ("__macosx", "__pycache__", "thumbs.db")


def _damaged() -> IO[bytes]:
    raise BadZipFile


def submissions_in(files: Iterable[File], by_program: bool = False) -> list[Submission]:
    """One for each student whom a course site names. Otherwise one for each output, or program."""
    students: dict[object, Submission] = {}
    loose: list[File] = []
    for file in files:
        named = (site.fullmatch(part) for part in file.path.parts for site in (_MOODLE, _CANVAS))
        if found := next(filter(None, named), None):
            name, number = printable(found["name"]), found["id"]
            students.setdefault((name, number), Submission(name, number)).files.append(file)
        else:
            loose.append(file)
    return [*students.values(), *_one_to_a_file(loose, by_program)]


def _one_to_a_file(files: list[File], by_program: bool) -> Iterator[Submission]:
    """A program with no output of its name, or in a folder of its own, has a row to say so."""
    wanted = [file for file in files if (file.is_source if by_program else file.may_be_output)]
    stems = {file.path.with_suffix("") for file in wanted}
    outputs, programs = (
        Counter(file.path.parent for file in some)
        for some in (wanted, (file for file in files if file.is_source))
    )
    for file in files:
        folder = file.path.parent
        is_paired = file.path.with_suffix("") in stems or outputs[folder] == 1 == programs[folder]
        if (file.is_source if by_program else file.may_be_output) or (
            file.is_source and not is_paired
        ):
            yield Submission(printable(str(file.path)), printable(file.path.stem), [file])


def printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in name)
