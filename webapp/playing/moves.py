"""What each thing that a player can ask for does to a game. Nothing is stored here."""

import re
from dataclasses import replace

from simulation.messages import InputError
from simulation.playing.attempt import IllegalMoveError
from simulation.playing.solver import Verdict, last_chance
from simulation.rules import Outcome, Place
from simulation.timeline import Moment
from webapp.playing import hints
from webapp.playing.played_game import PlayedGame, Remark
from webapp.web.language import _
from webapp.web.workers import Runner, in_this_process

#: Up to three cards, each as its pile and its place in the pile, both from 1: "4.1 4.2 4.9".
CARDS = re.compile(r"([0-9]{1,2}\.[0-9]{1,2} ?){1,3}")

Reply = tuple[PlayedGame, Remark | None]


def make_move(game: PlayedGame, move: str, cards: str, run: Runner = in_this_process) -> Reply:
    """The game afterwards, at its next revision only if the table changed."""
    moment = game.deal.timeline[game.attempt.step]
    try:
        if move in ("undo", "redo"):
            return game.after(game.attempt.undo() if move == "undo" else game.attempt.redo()), None
        if moment.ending:
            return after_the_end(game, moment, move, run)
        return in_play(game, moment, move, cards, run)
    except IllegalMoveError:
        return game, Remark(_("That cannot be done now."), "slip")


def in_play(
    game: PlayedGame, moment: Moment, move: str, cards: str, run: Runner = in_this_process
) -> Reply:
    deal = game.deal
    if move in ("hint-pile", "hint-cards"):
        return replace(game, hints=game.hints + 1), hints.hint(game, move == "hint-cards", run)
    if move == "solve" and deal.rules.offers_choice:
        return game, hints.verdict(game, run)
    if move == "deal":
        try:
            return game.after(game.attempt.deal(deal.rules, deal.timeline, game.quick)), None
        except IllegalMoveError:
            return slipped(game, deal.presenter.why_not_deal(moment))
    if move == "take":
        places = places_named(cards, moment)
        try:
            return game.after(game.attempt.take(deal.timeline, places)), None
        except IllegalMoveError:
            return slipped(game, deal.presenter.why_not_take(moment, places))
    raise IllegalMoveError


def after_the_end(
    game: PlayedGame, moment: Moment, move: str, run: Runner = in_this_process
) -> Reply:
    assert moment.ending
    deal = game.deal
    if (
        move != "last-chance"
        or not deal.rules.offers_choice
        or moment.ending.outcome is Outcome.WIN
    ):
        raise IllegalMoveError
    verdict, step = run(last_chance, deal.rules, deal.deck, deal.line)
    if verdict is Verdict.WINNABLE:
        game = game.after(game.attempt.back_to(step))
    return game, hints.on_going_back(verdict)


def slipped(game: PlayedGame, reason: str) -> Reply:
    return replace(game, slips=game.slips + 1), Remark(reason, "slip")


def places_named(cards: str, moment: Moment) -> list[Place]:
    on_table = {
        f"{pile + 1}.{depth + 1}": (pile, depth)
        for pile, held in enumerate(moment.position.piles)
        for depth in range(len(held))
    }
    names = cards.split()
    if not CARDS.fullmatch(cards) or not set(names) <= set(on_table):
        raise InputError("Those cards are not on the table.")
    return sorted({on_table[name] for name in names})
