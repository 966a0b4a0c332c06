"""From a link to a file."""

from typing import NamedTuple

from flask import render_template

from simulation.messages import InputError, quoted
from simulation.playing.rounds import Round
from webapp.export.bundling import self_contained
from webapp.export.rounds import saved_round
from webapp.export.steps import SavedSteps
from webapp.rounds.links import shown_by
from webapp.tables.links import presenter_named
from webapp.tables.pasted import route_in
from webapp.tables.stage import Stage

#: Those that show a table, and need nothing stored.
_ENDPOINTS = {
    *("watch.show", "watch.embed", "watch.lesson", "play.begin", "play.daily", "decks.stack"),
    *("practice.show", "practice.worksheet"),
}


class SavedFile(NamedTuple):
    name: str
    html: str


def to_be_saved(link: str) -> Stage | Round:
    path = "/" + link.strip()
    if route_in(path).endpoint not in _ENDPOINTS:
        raise InputError(
            "%(text)s cannot be saved as a file. Give the link to a deal, a deck, a replay, "
            "a lesson or a round, as Share shows it.",
            text=quoted(link),
        )
    return shown_by(path)


def file_of(shown: Stage | Round) -> SavedFile:
    if isinstance(shown, Round):
        name = f"{shown.game.slug}-round-{shown.number}-level-{shown.level}"
        template, values = "round", saved_round(presenter_named(shown.game.slug), shown)
    else:
        name = f"{shown.deal.slug}-{'lesson' if shown.scene else shown.deal.number or 'deck'}"
        steps = SavedSteps(shown)
        template, values = "steps", {"table": steps.table(shown), "contents": steps.contents}
    page = render_template(f"export/{template}.html", mode="saved", **values)
    return SavedFile(f"{name}.html", self_contained(page))
