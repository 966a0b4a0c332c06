"""One file for each student, with nothing of any other's."""

from collections.abc import Iterator

from simulation import limits
from simulation.cards import Cards
from simulation.judging.course import Marked
from simulation.judging.diagnosis import doubt_about, worth_listing
from simulation.judging.marking import Review
from webapp.export.bundling import self_contained
from webapp.export.files import SavedFile
from webapp.export.names import file_names
from webapp.export.packing import screen
from webapp.export.steps import SavedSteps
from webapp.games.presenter import Presenter
from webapp.tables.deal import Deal
from webapp.tables.stage import Stage


def feedback_for(
    presenter: Presenter, course: list[Marked], decks: int, with_decks: bool
) -> Iterator[SavedFile]:
    replays: dict[Cards, SavedSteps] = {}

    def replay(review: Review) -> dict[str, object]:
        if (
            not (with_decks and review.shortest)
            or review.shortest.result.dealt > limits.STEPS_IN_A_FILE
        ):
            return {}
        deck = review.shortest.deck
        stage = Stage(Deal(presenter, deck), review.parting.step if review.parting else 0)
        if stage.last > limits.STEPS_IN_A_FILE:
            return {}
        steps = replays[deck] = replays.get(deck) or SavedSteps(stage)
        return {"table": steps.table(stage), "contents": steps.contents}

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
