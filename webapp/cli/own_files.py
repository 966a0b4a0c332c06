"""Never writing over a file that is somebody's work."""

from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from webapp.cli.options import BadInput

_START = 2_000


def is_ours(path: Path) -> bool:
    """Whether it is a sheet of marks, a workbook or a page that an earlier run wrote."""
    with path.open("rb") as file:
        start = file.read(_START).decode("utf-8-sig", "replace")
    if start.replace('"', "").startswith("File,Verdict,Decks right,"):
        return True
    with suppress(BadZipFile, KeyError), ZipFile(path) as book:
        return b"<dc:creator>Patience Table<" in book.read("docProps/core.xml")
    return '<meta name="generator" content="Patience Table">' in start


def refuse_to_overwrite(path: Path) -> None:
    if path.is_file() and path.stat().st_size and not is_ours(path):
        raise BadInput(f"{path} exists, and is no earlier result of ours. Name another file.")
