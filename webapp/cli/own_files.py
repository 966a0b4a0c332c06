"""Never writing over a file that is somebody's work."""

from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from webapp.cli.options import BadInput

_START = 2_000
_HEADINGS = "File,Verdict,Decks right,First wrong deck,Misreading"


def is_ours(path: Path) -> bool:
    """Whether it is a sheet of marks, a workbook or a page that an earlier run wrote."""
    return _author(path) is not None


def _author(path: Path) -> str | None:
    """Of a result of ours: "us", or "another" once a column or a spreadsheet has been at it."""
    with path.open("rb") as file:
        start = file.read(_START).decode("utf-8-sig", "replace")
    if (headings := start.replace('"', "").partition("\n")[0].strip()).startswith(_HEADINGS):
        return "us" if headings in (_HEADINGS, f"{_HEADINGS},Id,Marked from") else "another"
    with suppress(BadZipFile, KeyError), ZipFile(path) as book:
        if b"<dc:creator>Patience Table<" in (about := book.read("docProps/core.xml")):
            return "us" if b"lastModifiedBy>Patience Table<" in about else "another"
    return "us" if '<meta name="generator" content="Patience Table">' in start else None


def refuse_to_overwrite(path: Path) -> None:
    if path.is_file() and path.stat().st_size and (author := _author(path)) != "us":
        cause = "has been added to" if author else "is no earlier result of ours"
        raise BadInput(f"{path} exists, and {cause}. Name another file.")
