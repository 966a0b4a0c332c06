"""Writing results, and keeping what they replace, since a mark may have been edited by hand."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from io import BytesIO
from itertools import count
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from webapp.cli.options import note

#: A workbook says there when it was made.
_DATED = "docProps/core.xml"


def write_file(path: Path, data: bytes) -> None:
    if _would_be_lost(path, data):
        kept = path.rename(_beside(path, path.suffix))
        note(f"The earlier {path} is kept as {kept}.")
    path.write_bytes(data)


def write_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Keep what is replaced outside the folder, which may be sent back to a course site whole."""
    folder.mkdir(parents=True, exist_ok=True)
    kept = _beside(folder.resolve(), "")
    for name, data in files:
        if _would_be_lost(folder / name, data):
            kept.mkdir(exist_ok=True)
            (folder / name).rename(kept / name)
        (folder / name).write_bytes(data)
    if kept.exists():
        note(f"The earlier pages that differ are kept in {kept}.")


def _would_be_lost(path: Path, data: bytes) -> bool:
    return path.is_file() and _contents(path.read_bytes()) not in (b"", _contents(data))


def _contents(data: bytes) -> object:
    with suppress(BadZipFile), ZipFile(BytesIO(data)) as book:
        return {name: book.read(name) for name in book.namelist() if name != _DATED}
    return data


def _beside(path: Path, ending: str) -> Path:
    stem = f"{path.name.removesuffix(ending)}.replaced-{datetime.now():%Y%m%d-%H%M%S}"
    names = (path.with_name(f"{stem}{f'-{n}' * (n > 1)}{ending}") for n in count(1))
    return next(name for name in names if not name.exists())
