"""A player's run of steps: the cards that deal themselves after a move, up to her next decision."""

import sys
from dataclasses import replace

from cachetools import LRUCache, cachedmethod
from flask import render_template
from markupsafe import Markup

from simulation.playing.attempt import Attempt
from webapp.playing.played_game import PlayedGame
from webapp.playing.turn import Turn
from webapp.web import language
from webapp.web.site import per_app

_LONGEST_RUN = 32
_BYTES_KEPT = 6_000_000


def dealt_after(turn: Turn) -> list[Turn]:
    """List the steps that follow by themselves. The end is left out, since it must be stored."""
    turns = [turn]
    while len(turns) <= _LONGEST_RUN and turns[-1].is_plain and not turns[-1].game.moment.options:
        game = turns[-1].game
        game = replace(game, attempt=game.attempt.dealt_for_her(game.deal.timeline))
        if game.moment.ending:
            break
        turns.append(Turn.checked(game, None))
    return turns[1:]


def drawn(turn: Turn) -> Markup:
    if turn.is_plain:
        return _popular_steps().drawn(_anyones(turn.game), language.current.get())
    return _drawn(turn)


def _drawn(turn: Turn) -> Markup:
    return Markup(render_template("playing/stage.html", turn=turn))


def _anyones(game: PlayedGame) -> PlayedGame:
    """Leave out all that a plain step does not show, so that players can share its drawing."""
    deal, step = game.so_far, game.attempt.step
    attempt = Attempt(deal.line, step, tuple(sorted({game.attempt.stops[0], step})))
    return PlayedGame(deal, attempt, game.quick, day=game.day, best=game.best, beat=game.beat)


class _PopularSteps:
    def __init__(self) -> None:
        self._kept: LRUCache[object, Markup] = LRUCache(_BYTES_KEPT, getsizeof=sys.getsizeof)

    @cachedmethod(lambda self: self._kept)
    def drawn(self, game: PlayedGame, _spoken: language.Language) -> Markup:
        return _drawn(Turn(game))


_popular_steps = per_app(_PopularSteps)
