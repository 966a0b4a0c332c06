"""Each date's game."""

from datetime import date

from simulation.game import FREE_CHOICE, RULE_BOOK
from webapp.games.presenter import Presenter
from webapp.playing.played_game import play_link
from webapp.rounds.days import date_of, round_number_of
from webapp.tables.deal import Deal
from webapp.tables.stored import game_link
from webapp.web.site import site


def default_rule_set(presenter: Presenter) -> str:
    return FREE_CHOICE if FREE_CHOICE in presenter.game.rule_sets else RULE_BOOK


def deal_of(presenter: Presenter, day: date) -> Deal | None:
    daily = presenter.game.daily
    return Deal(presenter, daily(day), default_rule_set(presenter)) if daily else None


def link_of(deal: Deal, day: date) -> str:
    return play_link(deal, winnable=True, day=round_number_of(day))


def checked_day(deal: Deal, claimed: int) -> int:
    """The date that a link gives, if this is that date's game."""
    day = date_of(claimed)
    return claimed if day and deal_of(deal.presenter, day) == deal.with_line("") else 0


def todays_link(presenter: Presenter, today: date, owner: str) -> str | None:
    """Where she carries on with it, or none if it is done."""
    deal = deal_of(presenter, today)
    if not deal:
        return None
    key = deal.path, round_number_of(today)
    hers = [game for game in site().games.of_the_days(owner) if (game.deal, game.day) == key]
    if any(game.has_ended for game in hers):
        return None
    return game_link(hers[0].id) if hers else link_of(deal, today)
