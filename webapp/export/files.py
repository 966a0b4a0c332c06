"""From a link to a file."""

import re
from typing import NamedTuple

from simulation.messages import InputError, quoted
from simulation.playing.rounds import Round
from webapp.export.bundling import self_contained
from webapp.export.packing import drawing_in, screen
from webapp.export.rounds import saved_round
from webapp.export.steps import check_length, saved_steps
from webapp.games.presenter import Presenter
from webapp.rounds.links import is_permanent, shown_by
from webapp.tables.links import presenter_named
from webapp.tables.table import Table


class SavedFile(NamedTuple):
    name: str
    html: str


def to_be_saved(link: str) -> tuple[Presenter, Table | Round]:
    """Read a permanent link, and refuse at once what no file could hold."""
    if not is_permanent(link):
        raise InputError(
            "%(text)s cannot be saved as a file. Give the link to a deal, a deck, a replay, "
            "a lesson or a round, as Share shows it.",
            text=quoted(link),
        )
    if isinstance(shown := shown_by(link), Round):
        return presenter_named(shown.game.slug), shown
    check_length(shown)
    return shown.presenter, shown


def file_of(presenter: Presenter, shown: Table | Round, language_tag: str) -> SavedFile:
    with drawing_in(language_tag):
        if isinstance(shown, Round):
            name = f"round-{shown.number}-level-{shown.level}"
            page = screen("export/round.html", **saved_round(presenter, shown))
        else:
            name = "lesson" if shown.scene else str(shown.deal.number or shown.deal.kind)
            page = screen("export/steps.html", **saved_steps(shown))
        title = shown.lesson.title if isinstance(shown, Table) and shown.lesson else ""
        name = re.sub(r'[<>:"/\\|?*]', "-", title) or f"{presenter.game.slug}-{name}"
        return SavedFile(f"{name}.html", self_contained(str(page)))
