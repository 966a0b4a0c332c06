"""One file for each student, with nothing of any other's."""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from itertools import count
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from simulation import limits
from simulation.cards import Cards
from simulation.checking.diagnosis import doubt_about, worth_listing
from simulation.checking.review import Review
from simulation.marking.rows import Row
from simulation.marking.submissions import Student
from webapp.export.bundling import self_contained
from webapp.export.files import SavedFile
from webapp.export.packing import drawing_in, screen
from webapp.export.steps import saved_steps
from webapp.games.presenter import Presenter
from webapp.tables.code import yours_in
from webapp.tables.deal import Deal
from webapp.tables.links import table_of

_LONGEST_NAME = 60
_SECONDS_A_PIECE = 2


class Page(NamedTuple):
    """What one student's file is made from."""

    file_name: str
    student: str
    sources: str
    review: Review


class PartlyZipped(NamedTuple):
    pages: int = 0
    data: bytes = b""


def pages_of(rows: Iterable[Row]) -> list[Page]:
    """Name each file, and put those together that have the same replay."""
    pages: dict[str, Page] = {}
    for row in rows:
        names = (_file_name(row.student, f"-{n}" * (n > 1)) for n in count(1))
        name = next(one for one in names if one.casefold() not in pages)
        files = row.sources or ", ".join(one.name for one in row.outputs)
        pages[name.casefold()] = Page(name, row.student.name, files, row.review)
    return sorted(pages.values(), key=_replayed)


def _replayed(page: Page) -> tuple[Cards, str]:
    example, parting = page.review.example, page.review.parting
    return example.deck if example else (), yours_in(parting) if parting else ""


def _file_name(student: Student, again: str) -> str:
    if student.tag:
        name = re.sub(r'[<>:"/\\|?*]|\A\.', "-", student.name[:_LONGEST_NAME])
        return f"{name}{student.tag}_feedback{again}.html"
    stem = f"{student.name} {student.id}" if student.site else re.sub(r"\.\w+\Z", "", student.name)
    safe = re.sub(r"[^\w-]+", "_", stem).strip("_")[-_LONGEST_NAME:] or "student"
    return f"{safe}{again}-feedback.html"


def zipped_further(
    presenter: Presenter,
    pages: Sequence[Page],
    decks: int,
    with_decks: bool,
    language_tag: str,
    so_far: PartlyZipped,
) -> PartlyZipped:
    """Add pages to a zip file for a moment, so that no job is long and progress can be shown."""
    packed, done, deadline = BytesIO(so_far.data), so_far.pages, time.monotonic() + _SECONDS_A_PIECE
    with drawing_in(language_tag), ZipFile(packed, "a", ZIP_DEFLATED) as archive:
        for name, html in feedback_for(presenter, pages[done:], decks, with_decks):
            archive.writestr(name, html)
            done += 1
            if time.monotonic() > deadline:
                break
    return PartlyZipped(done, packed.getvalue())


def feedback_for(
    presenter: Presenter, pages: Iterable[Page], decks: int, with_decks: bool
) -> Iterator[SavedFile]:
    @lru_cache(1)
    def steps_of(deal: Deal, step: int, yours: str) -> dict[str, object]:
        return saved_steps(replace(table_of(deal, step), shows_code=True, yours=yours))

    def replay(review: Review) -> dict[str, object]:
        example = review.example if with_decks else None
        if not example or example.result.dealt > limits.STEPS_IN_A_FILE:
            return {}
        deal = Deal(presenter, example.deck)
        if len(deal.timeline) > limits.STEPS_IN_A_FILE + 1:
            return {}
        at = review.parting
        return steps_of(deal, at.step, yours_in(at)) if at else steps_of(deal, 0, "")

    for page in pages:
        found = page.review.diagnoses or []
        html = screen(
            "export/feedback.html",
            presenter=presenter,
            **page._asdict(),
            decks=decks,
            with_decks=with_decks,
            doubt=doubt_about(found),
            diagnoses=worth_listing(found),
            **replay(page.review),
        )
        yield SavedFile(page.file_name, self_contained(str(html)))
