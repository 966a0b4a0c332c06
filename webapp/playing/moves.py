"""What each thing that a player can ask for does to a game. Nothing is stored here."""

from contextlib import suppress
from dataclasses import replace

from simulation.playing.attempt import IllegalMoveError
from simulation.playing.solver import Verdict, last_chance
from simulation.rules import Outcome
from simulation.timeline import Moment
from webapp.playing import hints
from webapp.playing.played_game import PlayedGame, Remark
from webapp.tables.taps import places_named
from webapp.web.language import _
from webapp.web.workers import BusyError, Runner, in_this_process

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
    if move == "pace":
        return game, None
    if move == "self-deal":
        return game.after(game.attempt.dealt_for_her(deal.timeline)), None
    if move == "deal":
        try:
            return _dealt(game)
        except IllegalMoveError:
            return slipped(game, deal.presenter.why_not_deal(moment))
    if move == "take":
        places = places_named(cards, moment)
        try:
            return game.after(game.attempt.take(deal.timeline, places)), None
        except IllegalMoveError:
            return slipped(game, deal.presenter.why_not_take(moment, places))
    raise IllegalMoveError


def _dealt(game: PlayedGame) -> Reply:
    after = game.after(game.attempt.deal(game.deal.rules, game.deal.timeline, game.quick))
    steps = after.attempt.step - game.attempt.step
    if steps == 1:
        return after, None
    sentence = after.deal.presenter.sentence(after.deal.timeline[after.attempt.step])
    text = _("Skipped %(steps)d steps. %(sentence)s", steps=steps, sentence=sentence)
    return after, Remark(text, "note")


def had_a_chance(game: PlayedGame, run: Runner) -> bool:
    """Whether a game is over, and was not won, but once could have been."""
    deal, ending = game.deal, game.deal.timeline[game.attempt.step].ending
    if not ending or ending.outcome is Outcome.WIN or not deal.rules.offers_choice:
        return False
    with suppress(BusyError):
        return (
            game.winnable
            or run(last_chance, deal.rules, deal.deck, deal.line)[0] is Verdict.WINNABLE
        )
    return False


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
