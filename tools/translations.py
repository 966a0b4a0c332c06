"""Brings each catalogue up to date with the source, and compiles it.

Name a locale to start a new one: python -m tools.translations fr
"""

import sys
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from webapp.web.language import CATALOGUES

ROOT = Path(__file__).parent.parent
SOURCES = {"simulation/**/*.py": "python", "webapp/**/*.py": "python", "templates/**/*": "jinja2"}
KEYWORDS = {**DEFAULT_KEYWORDS, "Message": None, "InputError": None, "BusyError": None}


def messages_in_source() -> Catalog:
    found = Catalog()
    for pattern, method in SOURCES.items():
        for path in filter(Path.is_file, sorted(ROOT.glob(pattern))):
            for _, message, _, _ in extract_from_file(method, path, KEYWORDS):
                found.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return found


def path_of(locale: str) -> Path:
    return CATALOGUES / locale / "LC_MESSAGES" / "messages.po"


def catalogue_of(locale: str) -> Catalog:
    if not path_of(locale).exists():
        return Catalog(locale, header_comment="", project="Patience Table", fuzzy=False)
    return pofile.read_po(BytesIO(path_of(locale).read_bytes()))


def compiled(catalogue: Catalog) -> bytes:
    output = BytesIO()
    mofile.write_mo(output, catalogue)
    return output.getvalue()


def update(locale: str) -> None:
    catalogue, path = catalogue_of(locale), path_of(locale)
    catalogue.update(messages_in_source(), no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))
    missing = sum(not message.string for message in catalogue)
    print(f"{path.relative_to(ROOT)}: {missing} to translate")


if __name__ == "__main__":
    for name in sys.argv[1:] or [folder.name for folder in CATALOGUES.iterdir()]:
        update(name)
