"""Each date's game."""

from datetime import date

from webapp.games.presenter import Presenter
from webapp.playing.played_game import play_link
from webapp.rounds.days import date_of, round_number_of
from webapp.rounds.links import daily_deal
from webapp.store import games
from webapp.tables.deal import Deal
from webapp.tables.links import path_of
from webapp.tables.stored import game_link


def link_of(deal: Deal, day: date) -> str:
    return play_link(deal, winnable=True, day=round_number_of(day))


def checked_day(deal: Deal, claimed: int) -> int:
    """Give the date that a link claims if this is that date's game, and otherwise 0."""
    day = date_of(claimed)
    return claimed if day and daily_deal(deal.presenter, day) == deal.with_line("") else 0


def todays_link(presenter: Presenter, today: date, owner: str) -> str | None:
    """Give the link at which a player carries on with the day's game, or None if it is done."""
    deal = daily_deal(presenter, today)
    if not deal:
        return None
    key = path_of(deal), round_number_of(today)
    hers = [game for game in games.of_the_days(owner) if (game.deal, game.day) == key]
    if any(game.has_ended for game in hers):
        return None
    return game_link(hers[0].id) if hers else link_of(deal, today)
