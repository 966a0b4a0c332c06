"""What each thing that a player can ask for does to a game. Nothing is stored here."""

from contextlib import suppress
from dataclasses import replace

from simulation.playing.advice import BadChoice
from simulation.playing.attempt import IllegalMoveError
from simulation.playing.solver import Verdict, last_chance
from simulation.rules import Outcome
from simulation.timeline import Moment
from webapp.playing import hints
from webapp.playing.played_game import PlayedGame, Remark
from webapp.playing.reasons import why_it_was_bad
from webapp.tables.links import link_to
from webapp.tables.taps import MOST_IN_A_MATCH, read_places
from webapp.web.language import _
from webapp.web.visitors import digest
from webapp.web.workers import BusyError, Runner

Reply = tuple[PlayedGame, Remark | None]


def make_move(game: PlayedGame, move: str, cards: str, run: Runner) -> Reply:
    """Give the game after a move, at its next revision only if the table changed."""
    moment = game.moment
    try:
        if move in ("undo", "redo"):
            return _undone(game) if move == "undo" else game.after(game.attempt.redo()), None
        if moment.ending:
            return after_the_end(game, moment, move, run)
        return in_play(game, moment, move, cards, run)
    except IllegalMoveError:
        return game, Remark(_("That cannot be done now."), "slip")


def in_play(game: PlayedGame, moment: Moment, move: str, cards: str, run: Runner) -> Reply:
    deal = game.deal
    if move in ("hint-pile", "hint-cards"):
        remark = hints.hint(game, move == "hint-cards", run)
        return _hinted(game, remark) if remark.kind == "hint" else game, remark
    if move == "solve" and deal.rules.offers_choice:
        return game, hints.verdict(game, run)
    if move == "watch" and (way := hints.solved(game, run)).verdict is Verdict.WINNABLE:
        link = link_to(deal.with_line(way.line), step=game.attempt.step, autoplay=1)
        remark = Remark("", "note", leads_to=link)
        return _hinted(game, remark), remark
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
        places = list(read_places(cards, moment, MOST_IN_A_MATCH))
        try:
            return game.after(game.attempt.take(deal.timeline, places)), None
        except IllegalMoveError:
            return slipped(game, deal.presenter.why_not_take(moment, places))
    raise IllegalMoveError


def _undone(game: PlayedGame) -> PlayedGame:
    """Undo a move. To take back a choice is a second chance, by whichever button."""
    back = game.after(game.attempt.undo())
    return replace(back, chances=game.chances + back.is_at_a_choice)


def _hinted(game: PlayedGame, remark: Remark) -> PlayedGame:
    """Count a hint, unless she has had the same one here before."""
    given = f"{remark.pile} {remark.pointed} {remark.leads_to}"
    name = digest(given, game.so_far.line, str(game.attempt.step))[:8]
    if name in game.hinted:
        return game
    return replace(game, hinted=(*game.hinted, name))


def answer_warning(game: PlayedGame, move: str, bad: BadChoice | None) -> Reply:
    """Go back to the last chance, or play on."""
    if not bad:
        return game, None if move == "play-on" else Remark(_("That cannot be done now."), "slip")
    if move == "play-on":
        return replace(game, played_on_from=game.attempt.step, knows_it_is_lost=bad.is_lost), None
    words = why_it_was_bad(game.deal, bad) if bad.reason else _("Here is that choice again.")
    return _second_chance(game, bad.step), Remark(words, "verdict")


def _second_chance(game: PlayedGame, step: int) -> PlayedGame:
    return replace(game.after(game.attempt.back_to(step)), chances=game.chances + 1)


def _dealt(game: PlayedGame) -> Reply:
    after = game.after(game.attempt.deal(game.deal.timeline, game.quick, game.deal.has_choices))
    cards = after.moment.position.dealt - game.moment.position.dealt
    if cards < 2:
        return after, None
    sentence = after.table().sentence
    text = _("%(cards)d cards were dealt. %(sentence)s", cards=cards, sentence=sentence)
    return after, Remark(text, "note")


def had_a_chance(game: PlayedGame, run: Runner) -> bool:
    """Whether a game is over, and was not won, but once could have been."""
    deal, ending = game.deal, game.moment.ending
    if not ending or ending.outcome is Outcome.WIN or not deal.has_choices:
        return False
    with suppress(BusyError):
        return (
            bool(deal.par)
            or run(last_chance, deal.rules, deal.start, deal.line)[0] is Verdict.WINNABLE
        )
    return False


def after_the_end(game: PlayedGame, moment: Moment, move: str, run: Runner) -> Reply:
    assert moment.ending
    deal = game.deal
    if move != "last-chance" or not deal.has_choices or moment.ending.outcome is Outcome.WIN:
        raise IllegalMoveError
    verdict, step = run(last_chance, deal.rules, deal.start, deal.line)
    if verdict is Verdict.WINNABLE:
        game = _second_chance(game, step)
    return game, hints.on_going_back(verdict)


def slipped(game: PlayedGame, reason: str) -> Reply:
    return replace(game, slips=game.slips + 1), Remark(reason, "slip")
