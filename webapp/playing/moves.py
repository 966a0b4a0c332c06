"""What each thing that a player can ask for does to a game. Nothing is stored here."""

from dataclasses import replace
from functools import partial

from simulation.playing.attempt import IllegalMoveError, Needs
from simulation.playing.solver import Verdict, last_chance
from webapp.playing import hints
from webapp.playing.played_game import PlayedGame, Remark
from webapp.playing.reasons import about_a_miss
from webapp.playing.searches import search
from webapp.tables.links import link_to
from webapp.tables.taps import MOST_IN_A_MATCH, read_places
from webapp.web.language import _
from webapp.web.visitors import digest

Reply = tuple[PlayedGame, Remark | None]


def make_move(game: PlayedGame, move: str, cards: str, needs_her: Needs) -> Reply:
    """Give the game after a move, at its next revision only if the table changed."""
    try:
        if move == "play-on" and game.is_stopped:
            return replace(game, plays_on=True).after(game.attempt), None
        if game.is_final:
            raise IllegalMoveError
        if move in ("undo", "redo"):
            return _undone(game) if move == "undo" else game.after(game.attempt.redo()), None
        if move == "last-chance" and game.deal.has_choices:
            return _back_to_the_last_chance(game)
        if game.moment.ending:
            raise IllegalMoveError
        return _in_play(game, move, cards, needs_her)
    except IllegalMoveError:
        return game, Remark(_("That cannot be done now."), "slip")


def _in_play(game: PlayedGame, move: str, cards: str, needs_her: Needs) -> Reply:
    deal = game.deal
    if move == "pace":
        return game, None
    if move == "self-deal":
        return game.after(game.attempt.played_for_her(deal.timeline, needs_her)), None
    if move == "deal":
        try:
            return game.after(game.attempt.deal(deal.timeline)), None
        except IllegalMoveError:
            return _slipped(game, deal.presenter.why_not_deal(game.moment))
    return _taken(game, cards) if move == "take" else _helped(game, move)


def _taken(game: PlayedGame, cards: str) -> Reply:
    """Take a match. One that misses is not taken, so the choice comes back."""
    places = list(read_places(cards, game.moment, MOST_IN_A_MATCH))
    try:
        attempt = game.attempt.take(game.deal.timeline, places)
    except IllegalMoveError:
        return _slipped(game, game.deal.presenter.why_not_take(game.moment, places))
    if not (game.deal.par and game.is_at_a_choice):
        return game.after(attempt), None
    pick = game.pick(attempt.line)
    line = attempt.line[:-1] + pick.digit
    game = replace(game, picked=tuple(dict.fromkeys((*game.picked, line))))
    if not pick.is_miss:
        return game.after(attempt), None
    game = game.after(game.attempt) if game.is_stopped else game
    return game, Remark(about_a_miss(game.deal, pick), "miss")


def _helped(game: PlayedGame, move: str) -> Reply:
    deal = game.deal
    if deal.presenter.is_a_race:
        raise IllegalMoveError
    if move in ("hint-pile", "hint-cards"):
        remark = hints.hint(game, move == "hint-cards")
        return _hinted(game, remark) if remark.kind == "hint" else game, remark
    if move == "solve" and deal.rules.offers_choice:
        return game, hints.verdict(game)
    if move == "watch" and (way := hints.solved(game)).verdict is Verdict.WINNABLE:
        link = link_to(deal.with_line(way.line), step=game.attempt.step, autoplay=1, hint=1)
        remark = Remark("", "note", leads_to=link)
        return _hinted(game, remark), remark
    raise IllegalMoveError


def _undone(game: PlayedGame) -> PlayedGame:
    """Undo a move. To take back a choice is a second chance, by whichever button."""
    back = game.after(game.attempt.undo())
    return replace(back, chances=game.chances + back.is_at_a_choice)


def _back_to_the_last_chance(game: PlayedGame) -> Reply:
    deal, so_far = game.deal, partial(last_chance, before=game.attempt.step + 1)
    verdict, step = search(so_far, deal.rules, deal.start, deal.line)
    if verdict is Verdict.WINNABLE and step < game.attempt.step:
        game = replace(game.after(game.attempt.back_to(step)), chances=game.chances + 1)
    return game, hints.on_going_back(verdict)


def _hinted(game: PlayedGame, remark: Remark) -> PlayedGame:
    """Count a hint, unless she has had the same one here before."""
    given = f"{remark.pile} {remark.pointed} {remark.leads_to}"
    name = digest(given, game.so_far.line, str(game.attempt.step))[:8]
    if name in game.hinted:
        return game
    return replace(game, hinted=(*game.hinted, name))


def _slipped(game: PlayedGame, reason: str) -> Reply:
    return replace(game, slips=game.slips + 1), Remark(reason, "slip")
