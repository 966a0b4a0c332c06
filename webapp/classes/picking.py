"""What a teacher has picked for her class: a table to show, a game to play, or puzzles."""

import secrets
from dataclasses import replace
from statistics import mode
from typing import NamedTuple

from flask import abort, request

from simulation.deals import random_deal_number
from simulation.messages import InputError
from simulation.playing.choices import is_a_choice
from simulation.playing.rounds import Round
from simulation.playing.short_wins import is_won
from webapp.classes.progress import Progress
from webapp.classes.scoreboard import round_of
from webapp.games.close_games import close_games
from webapp.games.presenter import Presenter
from webapp.rounds.links import linked_round, play_link, played_by, shown_by
from webapp.store import class_rounds
from webapp.tables.asking import OPEN
from webapp.tables.deal import Deal
from webapp.tables.examples import example_of
from webapp.tables.lesson import our_lesson
from webapp.tables.links import presenter_named, table_in, table_of
from webapp.tables.stepping import asking_first, at_step
from webapp.tables.table import Table
from webapp.web.params import deal_number, whole_number

_OWN = "own"


class Play(NamedTuple):
    game: str
    link: str  #: empty for a random deal each
    is_timed: bool


class Puzzles(NamedTuple):
    round: Round
    levels: dict[str, int]  #: of each student who has his own


def picked(code: str) -> Table | Play | Puzzles:
    form = request.form
    if "again" in form:
        ordinal = whole_number(form["again"])
        if ordinal not in class_rounds.rounds(code):
            abort(400)
        return Puzzles(round_of(code, ordinal)[1], class_rounds.own_levels(code, ordinal))
    presenter = presenter_named(form.get("game", ""))
    choice, typed = form.get("choice", ""), form.get("number", "").strip()
    if level := form.get("level"):
        return _puzzles(code, presenter, level)
    if choice == "play":
        return _game_to_play(presenter, typed)
    if choice:
        return _named_table(presenter, choice)
    if "/" not in typed:
        return table_of(Deal(presenter, deal_number(typed)))
    if played := played_by(typed):
        return _play(*played)
    shown = shown_by(typed)
    return Puzzles(shown, {}) if isinstance(shown, Round) else shown


def _puzzles(code: str, presenter: Presenter, level: str) -> Puzzles:
    round_ = linked_round(presenter, str(random_deal_number()), "" if level == _OWN else level)
    levels = Progress(code).next_levels(round_.game) if level == _OWN else {}
    # Anyone who has no level yet gets the commonest.
    return Puzzles(replace(round_, level=mode(levels.values() or [round_.level])), levels)


def _named_table(presenter: Presenter, choice: str) -> Table:
    if scenes := {"lesson": presenter.lesson, "programmers": presenter.for_programmers}.get(choice):
        return asking_first(table_in(our_lesson(presenter, scenes[0].slug), scenes[0]))
    if choice == "decide" and (offered := presenter.game.offered()):
        deal = Deal(presenter, secrets.choice(offered), presenter.game.usual_rules)
        first = next(moment for moment in deal.timeline if is_a_choice(deal.rules, moment))
        return at_step(table_of(deal), first.number, OPEN)
    if choice == "new":
        return table_of(Deal(presenter, random_deal_number()))
    return table_of(example_of(presenter, choice))


def _game_to_play(presenter: Presenter, typed: str) -> Play:
    """With nothing typed, it is a short deal that the strict rules win, or else one each."""
    if request.form.get("deals") == "each":
        if typed:
            raise InputError("Choose the same deal for everyone, or else empty the box.")
        return Play(presenter.game.slug, "", "timed" in request.form)
    if "/" in typed:
        return _play(*(played_by(typed) or _as_a_game(shown_by(typed))))
    if typed:
        return _play(Deal(presenter, deal_number(typed)), 0)
    close = list(close_games(presenter.game.slug))
    secrets.SystemRandom().shuffle(close)
    won = (number for number in close if is_won(presenter.game.rules, number))
    return _play(Deal(presenter, next(won, random_deal_number())), 0)


def _as_a_game(shown: Table | Round) -> tuple[Deal, int]:
    if isinstance(shown, Round) or shown.lesson:
        raise InputError(
            "That link is to a lesson or a round, and not to a deal. Press Open for it."
        )
    return shown.deal, shown.step


def _play(deal: Deal, step: int) -> Play:
    if deal.timeline[step].ending:
        raise InputError("That game is already over at this step, so nobody could play it.")
    return Play(deal.slug, play_link(deal, step), "timed" in request.form)
