"""A file that was handed in, whether it lies on disk, in an upload or in a zip file."""

import zlib
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from simulation.judging.course_sites import own_name, typed_into
from simulation.judging.words import decoded

_SOURCES = {
    *(".c", ".cc", ".cpp", ".cxx", ".cs", ".go", ".h", ".hpp", ".hs", ".java", ".js", ".kt"),
    *(".mjs", ".pas", ".php", ".pl", ".py", ".rb", ".rs", ".scala", ".sh", ".swift", ".ts"),
}
_NOT_OUTPUTS = {
    *_SOURCES,
    *(".class", ".doc", ".docx", ".exe", ".html", ".in", ".ipynb", ".jar", ".jpeg", ".jpg", ".md"),
    *(".o", ".odt", ".pdf", ".png", ".pyc", ".rtf", ".xlsx"),
}
_NOT_OUTPUT_NAMES = {"readme", "input", "makefile", "license", "notes", "report"}
_TYPED_IN_A_BOX = {"onlinetext.html", "text.html"}
#: What reading a damaged, locked or unusual zip file can raise.
UNREADABLE_ERRORS = (OSError, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_LARGEST_INNER_ZIP = 20_000_000


class File(NamedTuple):
    path: PurePosixPath
    size: int  #: unpacked
    open: Callable[[], IO[bytes]]

    @property
    def own_name(self) -> str:
        return own_name(self.path.name)

    @property
    def stem(self) -> str:
        return PurePosixPath(self.own_name).stem.lower()

    @property
    def is_source(self) -> bool:
        return self.path.suffix.lower() in _SOURCES

    @property
    def may_be_output(self) -> bool:
        return self.own_name in _TYPED_IN_A_BOX or not (
            self.path.suffix.lower() in _NOT_OUTPUTS or self.stem in _NOT_OUTPUT_NAMES
        )

    @property
    def is_damaged_zip(self) -> bool:
        return self.open is _damaged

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
        return typed_into(text) if self.own_name in _TYPED_IN_A_BOX else text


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
