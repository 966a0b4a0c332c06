"""How Moodle and Canvas name and keep what students hand in."""

import html
import re
from collections.abc import Collection
from typing import NamedTuple

_MOODLE = re.compile(
    r"\A(?P<name>.{1,200}?)(?P<tag>_(?P<id>\d{1,20})_assignsubmission_[a-z]+)_?(?P<own>.*)"
)
_CANVAS = re.compile(
    r"\A(?:(?:LATE_)?anon_(?P<anon>[^\W_]{1,20})"
    r"|(?P<name>[^A-Z]{0,200}?)(?:_(?i:late))?_(?P<id>\d{1,20}))"
    r"_(?:(?P<attachment>\d{3,20})_|(?=(?:text|link)\.html\Z))(?P<own>.+)"
)
#: Canvas adds a number, and later a UUID, to a file that is handed in again.
_AGAIN = re.compile(r"-(?:\d{1,3}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?=\.\w{1,9}\Z)")
_NOT_TYPED = re.compile(r"<(?:title|h1)\b[^<>]*>[^<]*|(?<=>)\s+(?=<)")
_LINE_END = re.compile(r"<(?:br|/p|/div|/pre)\b[^<>]*>\r?\n?")
_TAG = re.compile(r"<[^<>]*>")


class Entry(NamedTuple):
    """What a site says in one of the outermost names of its export."""

    site: str
    student: str
    id: str
    own_name: str  #: as its student gave it, or empty for the site's own folder
    #: What must follow the student's name, for the site to take feedback back.
    tag: str = ""


def entries_in(names: Collection[str]) -> dict[str, Entry]:
    """Read the outermost names of an export. Give none, unless they are a known site's."""
    return _at_moodle(names) or _at_canvas(names)


def _at_moodle(names: Collection[str]) -> dict[str, Entry]:
    return {
        one.string: Entry("Moodle", one["name"], one["id"], one["own"], one["tag"])
        for one in filter(None, map(_MOODLE.match, names))
    }


def _at_canvas(names: Collection[str]) -> dict[str, Entry]:
    """Much else is named as Canvas would, such as lab_3_2026_ann.txt, but not as a class is."""
    found = list(filter(None, map(_CANVAS.match, names)))
    entries = {one.string: _canvas_entry(one) for one in found}
    students = {(one.student, one.id) for one in entries.values()}
    attachments = [one["attachment"] for one in found if one["attachment"]]
    is_a_class = (
        2 * len(found) > len(names)
        and len(dict(students)) > 1
        and len({number for _, number in students}) == len(students)
        and len(set(attachments)) == len(attachments)
    )
    return entries if is_a_class else {}


def _canvas_entry(found: re.Match[str]) -> Entry:
    number = found["anon"] or found["id"]
    return Entry("Canvas", found["name"] or number, number, found["own"])


def first_name_of(name: str) -> str:
    """Give the name that a file had when it was first handed in to Canvas."""
    return _AGAIN.sub("", name)


def typed_into(page: str) -> str:
    """Give the text of a page, which is how both sites keep what was pasted into their box."""
    text = _TAG.sub("", _LINE_END.sub("\n", _NOT_TYPED.sub("", page)))
    return html.unescape(text).replace("\xa0", " ").lstrip("\r\n")
