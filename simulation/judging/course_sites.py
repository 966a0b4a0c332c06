"""How Moodle and Canvas name and keep what students hand in."""

import html
import re
from pathlib import PurePosixPath
from typing import NamedTuple

_MOODLE = re.compile(
    r"\A(?P<name>.{1,200}?)_(?P<id>\d{1,20})_assignsubmission_[a-z]+_?(?P<rest>.*)"
)
_CANVAS = re.compile(
    r"\A(?P<name>.{0,200}?)(?:_(?i:late))?_(?P<id>\d{1,20})_"
    r"(?:\d{3,20}_(?P<rest>.+)|(?P<page>text|link)\.html\Z)"
)
#: Canvas numbers a file that is handed in again.
_AGAIN = re.compile(r"-\d{1,3}(?=\.\w{1,9}\Z)")
_NOT_TYPED = re.compile(r"<(?:title|h1)\b[^<>]*>[^<]*|(?<=>)\s+(?=<)")
_LINE_END = re.compile(r"<(?:br|/p|/div|/pre)\b[^<>]*>\r?\n?")
_TAG = re.compile(r"<[^<>]*>")


class Student(NamedTuple):
    name: str
    id: str


def at_moodle(path: PurePosixPath) -> Student | None:
    found = next(filter(None, map(_MOODLE.match, path.parts)), None)
    return found and Student(found["name"], found["id"])


def at_canvas(path: PurePosixPath) -> Student | None:
    """It names files, of which a zip file is one, and never a folder."""
    files = [path.name, *(part for part in path.parts[::-1] if part.lower().endswith(".zip"))]
    found = next(filter(None, map(_CANVAS.match, files)), None)
    return found and Student(found["name"] or found["id"], found["id"])


def own_name(name: str) -> str:
    """A file's name as its student gave it."""
    if found := _MOODLE.match(name):
        return found["rest"] or name
    if found := _CANVAS.match(name):
        return _AGAIN.sub("", found["rest"] or f"{found['page']}.html")
    return name


def typed_into(page: str) -> str:
    """Both sites keep what was pasted into their box as a page."""
    text = _TAG.sub("", _LINE_END.sub("\n", _NOT_TYPED.sub("", page)))
    return html.unescape(text).replace("\xa0", " ").lstrip("\r\n")
