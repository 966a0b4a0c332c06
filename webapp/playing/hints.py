"""Hints and the solver's verdicts, in words."""

from simulation.playing.solver import Solution, Verdict, solve
from simulation.rules import Match
from simulation.timeline import chosen
from webapp.games.names import card_name, listed
from webapp.playing.played_game import PlayedGame, Remark
from webapp.tables.links import link_to
from webapp.web.language import _
from webapp.web.workers import Runner


def solved(game: PlayedGame, run: Runner) -> Solution:
    deal = game.deal
    return run(solve, deal.rules, deal.start, deal.line, game.attempt.step)


def hint(game: PlayedGame, name_cards: bool, run: Runner) -> Remark:
    """Point to a match: first to its pile, and then to its cards."""
    moment = game.moment
    if not moment.options:
        return Remark(_("Nothing matches yet, so this costs no hint."), "note")
    match, caution = moment.options[0], ""
    if not name_cards:
        return Remark(game.deal.presenter.first_hint(match), "hint", pile=match.places[0][0] + 1)
    if len(moment.options) > 1:
        solution = solved(game, run)
        match = chosen(moment.options, solution.line, moment.decisions)
        caution = {
            Verdict.WINNABLE: _("That keeps a win in reach."),
            Verdict.NOT_WINNABLE: _("No choice here can win."),
            Verdict.UNKNOWN: _("Whether that can win is unknown."),
        }[solution.verdict]
    return Remark(f"{tap(match)} {caution}".strip(), "hint", match.places)


def tap(match: Match) -> str:
    return _("Tap the %(cards)s.", cards=listed(map(card_name, match.cards)))


def verdict(game: PlayedGame, run: Runner) -> Remark:
    solution = solved(game, run)
    if solution.verdict is Verdict.WINNABLE:
        link = link_to(game.deal.with_line(solution.line), step=game.attempt.step, autoplay=1)
        text = _("Yes, it can still be won. That assumes knowing the order of the deck.")
        return Remark(text, "verdict", winning_line=link)
    if solution.verdict is Verdict.NOT_WINNABLE:
        return Remark(
            _("There is no way to win from here, even knowing the order of the deck."), "verdict"
        )
    return unknown()


def on_going_back(found: Verdict) -> Remark:
    if found is Verdict.WINNABLE:
        text = _("This was your last chance to win, knowing the order of the deck.")
        return Remark(text, "verdict")
    if found is Verdict.NOT_WINNABLE:
        return Remark(
            _("This deal could never be won, even knowing the order of the deck."), "verdict"
        )
    return unknown()


def unknown() -> Remark:
    return Remark(_("Unknown: the search reached its limit before it could tell."), "verdict")
