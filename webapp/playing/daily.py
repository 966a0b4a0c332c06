"""Each date's game, and the game that a player has of a deal already."""

from dataclasses import replace
from datetime import date

from webapp.games.presenter import Presenter
from webapp.playing.played_game import PlayedGame
from webapp.rounds.days import round_number_of
from webapp.rounds.links import daily_deal, play_link
from webapp.store import games
from webapp.tables.links import cards_link


def link_unless_done(presenter: Presenter, day: date, owner: str) -> str | None:
    """Give the link to a day's game, unless the player has played it to its end."""
    if not (deal := daily_deal(presenter, day)):
        return None
    hers = games.of_deal(owner, cards_link(deal), deal.rule_set)
    is_done = any(game.has_ended and game.day == round_number_of(day) for game in hers)
    return None if is_done else play_link(deal, day=round_number_of(day))


def own_game_of(challenge: PlayedGame, owner: str) -> PlayedGame | None:
    """Find the game that a player has of a challenge's deal: her best win, or else her latest."""
    deal = challenge.deal
    rows = games.of_deal(owner, cards_link(deal), deal.rule_set)
    # A day's game has to be played as one, to count towards the days in a row.
    hers = (PlayedGame.load(row) for row in rows if challenge.beat or challenge.day in (0, row.day))
    whole = [game for game in hers if game.is_whole]
    wins = [(game.rank(game.best), at) for at, game in enumerate(whole) if game.best]
    return whole[min(wins)[1]] if wins else next(iter(whole), None)


def remembering(game: PlayedGame, owner: str) -> PlayedGame:
    """To start a deal with a par again wipes out no miss, and no hint."""
    deal = game.deal
    earlier = (
        games.of_deal(owner, cards_link(deal), deal.rule_set)[::-1] if deal.par and owner else []
    )
    picked = dict.fromkeys(line for row in earlier for line in row.picked)
    hinted = dict.fromkeys(hint for row in earlier for hint in row.hinted)
    game = replace(game, picked=tuple(picked), hinted=tuple(hinted))
    return replace(game, plays_on=game.has_missed_out)
