"""Checking a paste in the worker, and keeping the result a while, to be paged and downloaded."""

import sys
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from cachetools import TTLCache

from simulation import limits
from simulation.judging.desk import Report, report_on
from simulation.marking.rows import Course
from simulation.marking.submissions import Student
from webapp.export.feedback import PartlyZipped
from webapp.games.presenter import Presenter
from webapp.web.site import own_worker, per_app

KEPT_SECONDS = 3600
KEPT_BYTES = 20_000_000
BYTES_PER_DECK = 1_000
BYTES_PER_REPORT = 10_000
#: Some hundred decks, with their output.
_SMALL_PASTE = 25_000


@dataclass(frozen=True)
class Upload:
    """A course's files. They are kept, so that they can be marked again in another way."""

    token: str
    files: list[tuple[PurePosixPath, bytes]]
    #: The name of the file that counts for each of some students, in every marking of these.
    picks: dict[Student, str] = field(default_factory=dict)


class HowToMark(NamedTuple):
    """What the lecturer has said about an upload."""

    encoding: str = "UTF-8"  #: of the names in a zip file
    is_canvas: bool = False
    only: str = ""


@dataclass
class Paste:
    typed: dict[str, str]
    report: Report
    course: Course | None = None  #: for several outputs, when the report is on the input alone
    upload: str = ""  #: its token
    how: HowToMark = field(default=HowToMark())
    picks: dict[Student, str] = field(default_factory=dict)  #: shared with the upload
    needs_encoding: bool = False
    #: The students that there would be if the upload were from Canvas, each with his files.
    at_canvas: list[tuple[Student, list[str]]] = field(default_factory=list)
    #: What was typed into each box for which a file was uploaded too.
    set_aside: dict[str, str] = field(default_factory=dict)
    #: By the picks, whether it has the decks, and its language.
    feedback: dict[tuple[object, bool, str], PartlyZipped] = field(default_factory=dict)


def _size_of(paste: Paste) -> int:
    outputs = [one.text for row in paste.course.rows for one in row.outputs] if paste.course else []
    text = sum(map(sys.getsizeof, [*paste.typed.values(), *paste.set_aside.values(), *outputs]))
    zipped = sum(len(one.data) for one in paste.feedback.values())
    decks = BYTES_PER_DECK * len(paste.report.truth)
    return min(KEPT_BYTES, BYTES_PER_REPORT * (1 + len(outputs)) + text + zipped + decks)


def _size_of_upload(upload: Upload) -> int:
    return sum(sys.getsizeof(data) + sys.getsizeof(str(path)) for path, data in upload.files)


worker = own_worker()
kept_pastes = per_app(
    lambda: TTLCache[tuple[str, str], Paste](KEPT_BYTES, KEPT_SECONDS, getsizeof=_size_of)
)
kept_uploads = per_app(
    lambda: TTLCache[str, Upload](KEPT_BYTES, KEPT_SECONDS, getsizeof=_size_of_upload)
)


def checked(presenter: Presenter, typed: dict[str, str], is_upload: bool) -> Paste:
    # An empty box is no output to check, but an empty file is what a crash leaves.
    output = typed["output"] if typed["output"].strip() or is_upload else None
    is_large = sum(map(len, typed.values())) > _SMALL_PASTE
    game, given = presenter.game, typed["input"]
    return Paste(
        typed,
        worker().run(
            report_on,
            game,
            given,
            output,
            most_waiting=limits.WAITING_LARGE_JOBS if is_large else limits.WAITING_SMALL_JOBS,
        ),
    )
