"""Hints and the solver's verdicts, in words."""

from simulation.playing.advice import Adviser
from simulation.playing.solver import Solution, Verdict, solve
from webapp.games.names import added, card_name, listed
from webapp.playing.played_game import PlayedGame, Remark
from webapp.playing.reasons import what_follows
from webapp.playing.searches import search
from webapp.web.language import _


def solved(game: PlayedGame) -> Solution:
    deal = game.deal
    return search(solve, deal.rules, deal.start, deal.line, game.attempt.step)


def hint(game: PlayedGame, name_cards: bool) -> Remark:
    """Point to a match: first to its pile, and then to its cards."""
    if not game.moment.options:
        return Remark(_("Nothing matches yet, so this costs no hint."), "note")
    if game.is_at_a_choice:
        return _hint_at_a_choice(game)
    match = game.moment.options[0]
    if not name_cards:
        return Remark(game.deal.presenter.first_hint(match), "hint", pile=match.places[0][0] + 1)
    words = _("Tap the %(cards)s.", cards=listed(map(card_name, match.cards)))
    return Remark(words, "hint", match.places)


def _hint_at_a_choice(game: PlayedGame) -> Remark:
    """Point only to a match that is known to win, and say why."""
    deal = game.deal
    adviser = Adviser(deal.rules, deal.start, deal.line, deal.presenter.game.prospects)
    verdict, match, prospect = search(adviser.advice, game.attempt.step)
    if verdict is Verdict.NOT_WINNABLE:
        return Remark(
            _("No match here can win, so this costs no hint."), "verdict", offers="last-chance"
        )
    if not match:
        return unknown()
    others = [one for one in game.deal.presenter.game.prospects(game.moment) if one.match != match]
    if prospect and any(prospect.wait < other.wait for other in others):
        words = what_follows(game.deal, prospect, _("Taking %(cards)s", cards=added(match.cards)))
    else:
        words = _(
            "Take %(cards)s. It can win, though the cards on show do not tell why.",
            cards=added(match.cards),
        )
    return Remark(words, "hint", match.places, offers="watch")


def verdict(game: PlayedGame) -> Remark:
    found = solved(game).verdict
    if found is Verdict.WINNABLE:
        text = _(
            "It can still be won, knowing the order of the deck. Watching how counts as a hint."
        )
        return Remark(text, "verdict", offers="watch")
    if found is Verdict.NOT_WINNABLE:
        text = _("There is no way to win from here, even knowing the order of the deck.")
        return Remark(text, "verdict", offers="last-chance")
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
