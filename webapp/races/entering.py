"""Giving a player his game of a race."""

from flask import Response

from simulation.deals import random_deal_number
from webapp.races.news import moves
from webapp.rounds.links import linked_play
from webapp.store import games, races
from webapp.store.games import StoredGame
from webapp.store.races import StoredRace
from webapp.tables.deal import Deal
from webapp.tables.links import cards_link, parts_of, presenter_named
from webapp.tables.stored import game_link
from webapp.web.rendering import wants_fragment
from webapp.web.visitors import count_new_game, new_token


def go_to_game(race: StoredRace, player: str, device: str) -> Response:
    """Lead to his game, which begins now if he has none, and goes with him to this device."""
    game = races.game_of(race.id, player)
    if not game:
        count_new_game()
        races.enter(race.id, player, game := _new_game(race, device))
        moves().races.add(race)
    elif game.owner != device:
        games.hand_to(game.id, device)
    status, header = (204, "HX-Redirect") if wants_fragment() else (303, "Location")
    return Response(status=status, headers={header: game_link(game.id)})


def _new_game(race: StoredRace, owner: str) -> StoredGame:
    if race.link:
        deal, step, *_claims = linked_play(*parts_of(race.link))
    else:
        deal, step = Deal(presenter_named(race.game), random_deal_number()), 0
    start = cards_link(deal), deal.rule_set, deal.line, step
    return StoredGame(new_token()[:16], owner, *start, finished=False, stops=(step,))
