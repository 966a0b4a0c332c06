"""One file for each student, with nothing of any other's."""

from collections.abc import Iterator, Sequence
from functools import cache
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from simulation import limits
from simulation.judging.course import Marked
from simulation.judging.diagnosis import doubt_about, worth_listing
from simulation.judging.marking import Review
from webapp.export.bundling import self_contained
from webapp.export.files import SavedFile
from webapp.export.names import file_names
from webapp.export.packing import drawing_in, screen
from webapp.export.steps import in_a_file, saved_steps
from webapp.games.presenter import Presenter
from webapp.tables.deal import Deal
from webapp.tables.links import table_of


def feedback_zip(
    presenter: Presenter, course: Sequence[Marked], decks: int, with_decks: bool, language_tag: str
) -> bytes:
    packed = BytesIO()
    with drawing_in(language_tag), ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, html in feedback_for(presenter, course, decks, with_decks):
            archive.writestr(name, html)
    return packed.getvalue()


def feedback_for(
    presenter: Presenter, course: Sequence[Marked], decks: int, with_decks: bool
) -> Iterator[SavedFile]:
    steps_of = cache(lambda deal: saved_steps(table_of(deal)))

    def replay(review: Review) -> dict[str, object]:
        shortest = review.shortest if with_decks else None
        if not shortest or shortest.result.dealt > limits.STEPS_IN_A_FILE:
            return {}
        deal = Deal(presenter, shortest.deck)
        if len(deal.timeline) > limits.STEPS_IN_A_FILE + 1:
            return {}
        table = table_of(deal, review.parting.step if review.parting else 0)
        return steps_of(deal) | {"table": in_a_file(table)}

    names = file_names((one.review.mark.name, one.id) for one in course)
    for name, one in zip(names, course, strict=True):
        found = list(one.review.diagnoses)
        page = screen(
            "export/feedback.html",
            presenter=presenter,
            review=one.review,
            source=one.file,
            decks=decks,
            with_decks=with_decks,
            doubt=doubt_about(found),
            diagnoses=worth_listing(found),
            **replay(one.review),
        )
        yield SavedFile(name, self_contained(str(page)))
