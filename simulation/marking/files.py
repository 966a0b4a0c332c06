"""A file that was handed in, whether it lies on disk, in an upload or in a zip file."""

import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from lzma import LZMAError
from pathlib import PurePosixPath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from simulation.judging.words import output_in
from simulation.marking.pages import typed_into
from simulation.messages import InputError, Message, printable, quoted

#: Why a file gets no row.
HIDDEN = Message("Hidden file")
SOURCE = Message("Source file")
OUR_OWN = Message("Written by this command")
#: Why a file that gets a row was not read.
NOT_TEXT = Message("Not text")
UNREADABLE = Message("Cannot be read")
TOO_LARGE = Message("Too large")
NAMES_NOT_READ = Message(
    "The names in this zip file are in another encoding, such as GBK. Choose it at the desk, or "
    "give it to patience mark with --zip-encoding."
)

_SOURCES = {
    *(".c", ".cc", ".cpp", ".cxx", ".cs", ".go", ".h", ".hpp", ".hs", ".ipynb", ".java", ".js"),
    *(".kt", ".mjs", ".pas", ".php", ".pl", ".py", ".rb", ".rs", ".scala", ".sh", ".swift", ".ts"),
}
#: What reading a damaged, locked or unusual zip file can raise.
_ERRORS = (OSError, BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError, ValueError)
_LARGEST_INNER_ZIP = 20_000_000
_START = 4_096


class File(NamedTuple):
    path: PurePosixPath
    size: int  #: unpacked
    #: How to open it, or why that cannot be done.
    open: Callable[[], IO[bytes]] | Message
    #: How many parts of its path lie outside what was given to be marked.
    outside: int = 0

    @property
    def name(self) -> str:
        return shown(self.path)

    @property
    def is_given(self) -> bool:
        """Whether it was itself named or uploaded, and not found inside something that was."""
        return len(self.path.parts) == self.outside + 1

    @property
    def is_source(self) -> bool:
        return self.path.suffix.lower() in _SOURCES

    @property
    def is_unopened(self) -> bool:
        """Whether it is a zip file whose contents could not be listed."""
        return self.open in (UNREADABLE, TOO_LARGE, NAMES_NOT_READ)

    def read(self, most: int) -> bytes | Message:
        """Give at most so many of its first bytes, or say why they cannot be had."""
        if isinstance(self.open, Message):
            return self.open
        try:
            with self.open() as file:
                return file.read(most)
        except _ERRORS:
            return UNREADABLE

    def text(self, most: int) -> str | Message:
        """Give the text of what may be an output, or say why there is none."""
        if self.is_source:
            return SOURCE
        # The start of a large file shows whether it could be an output at all.
        data = self.read(_START if self.size > most else most + 1)
        if isinstance(data, Message):
            return data
        start = output_in(data[:_START])
        if "\0" in start or start.startswith("%PDF"):
            return NOT_TEXT
        if max(self.size, len(data)) > most:
            return TOO_LARGE
        text = output_in(data)
        return typed_into(text) if self.path.suffix.lower() in (".htm", ".html") else text


def shown(path: object) -> str:
    """Make a name fit to print. A Mac keeps accents apart from their letters."""
    return printable(unicodedata.normalize("NFC", str(path)))


def hidden_part(path: PurePosixPath, outside: int) -> File | None:
    """Give the hidden folder or file in a path, if it has one. A folder stands for all in it."""
    for end, part in list(enumerate(path.parts, 1))[outside:]:
        is_dotted = part.startswith(".") and part != ".."
        if is_dotted or part.lower() in ("__macosx", "__pycache__", "thumbs.db", "desktop.ini"):
            return File(PurePosixPath(*path.parts[:end]), 0, HIDDEN, outside)
    return None


def unpacked(file: File, encoding: str, depth: int = 2) -> Iterator[File]:
    """Give a zip file's members, and those of any in it, or else the file itself."""
    if file.path.suffix.lower() != ".zip" or isinstance(file.open, Message):
        yield file
    elif not depth or (depth == 1 and file.size > _LARGEST_INNER_ZIP):
        yield file._replace(open=TOO_LARGE if depth else UNREADABLE)
    else:
        try:
            archive = ZipFile(file.open(), metadata_encoding=encoding)
        except _ERRORS as error:
            is_names = isinstance(error, UnicodeDecodeError)
            yield file._replace(open=NAMES_NOT_READ if is_names else UNREADABLE)
            return
        uses: Counter[PurePosixPath] = Counter()
        for member in (one for one in archive.infolist() if not one.is_dir()):
            path = file.path / member.filename.replace("\\", "/").lstrip("/")
            uses[path] += 1
            if uses[path] > 1:
                path = path.with_name(f"{path.stem} ({uses[path]}){path.suffix}")
            inner = File(path, member.file_size, partial(archive.open, member), file.outside)
            yield from unpacked(
                hidden_part(path, len(file.path.parts)) or inner, encoding, depth - 1
            )


def check_encoding(name: str) -> None:
    try:
        b"a".decode(name)
    except (LookupError, ValueError):
        raise InputError("%(text)s is no encoding of names. Try gbk.", text=quoted(name)) from None
