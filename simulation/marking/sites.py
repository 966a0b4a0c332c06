"""How Moodle and Canvas name what students hand in."""

import re
from typing import NamedTuple

_MOODLE = re.compile(
    r"\A(?P<name>.{1,200}?)(?P<tag>_(?P<id>\d{1,20})_assignsubmission_[a-z]+)_?(?P<own>.*)"
)
_CANVAS = re.compile(
    r"\A(?:(?:LATE_)?anon_(?P<anon>[^\W_]{1,20})"
    r"|(?P<name>[^A-Z]{0,200}?)(?:_(?i:late))?_(?P<id>\d{1,20}))"
    r"_(?:\d{3,20}_|(?=(?:text|link)\.html\Z))(?P<own>.+)"
)
#: Canvas adds a number, and later a UUID, to a file that is handed in again.
_AGAIN = re.compile(r"-(?:\d{1,3}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?=\.\w{1,9}\Z)")


class Entry(NamedTuple):
    """What a site says in one of the outermost names of its export."""

    site: str
    student: str
    id: str
    own_name: str  #: as its student gave it, or empty for the site's own folder
    #: What must follow the student's name, for the site to take feedback back.
    tag: str = ""


def entry_in(name: str, is_canvas: bool) -> Entry | None:
    """Read one of the outermost names of an export.

    Moodle's have a marker of their own. Much else is named as Canvas would name it, such as
    lab_3_2026_ann.txt, so only the lecturer can say that an export is from there.
    """
    if found := _MOODLE.match(name):
        return Entry("Moodle", found["name"], found["id"], found["own"], found["tag"])
    if is_canvas and (found := _CANVAS.match(name)):
        number = found["anon"] or found["id"]
        return Entry("Canvas", found["name"] or number, number, found["own"])
    return None


def first_name_of(name: str) -> str:
    """Give the name that a file had when it was first handed in to Canvas."""
    return _AGAIN.sub("", name)
