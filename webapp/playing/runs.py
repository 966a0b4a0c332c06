"""A player's run of steps: the cards that deal themselves after a move, up to her next decision."""

import zlib
from collections.abc import Sequence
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
_BYTES_KEPT = 3_000_000


def dealt_after(game: PlayedGame) -> list[PlayedGame]:
    """List the steps that follow by themselves. The end is left for her page to ask for."""
    run: list[PlayedGame] = []
    timeline = game.deal.timeline
    while len(run) < _LONGEST_RUN and game.attempt.step < len(timeline) - 2:
        if game.moment.options:
            break
        game = replace(game, attempt=game.attempt.dealt_for_her(timeline))
        run.append(game)
    return run


def answer_with(stored: PlayedGame, turn: Turn, run: Sequence[PlayedGame] = ()) -> str:
    """Draw a turn and the run that follows it. A warning holds the cards, so it has no run."""
    coming = [*map(Turn, run[:-1]), Turn.checked(run[-1], None)] if run and turn.is_plain else []
    values = {"game": stored, "remark": turn.remark, "coming": map(_step, coming)}
    return f"{_step(turn)}{render_template('playing/game.html', **values)}"


def _step(turn: Turn) -> Markup:
    if turn.is_plain:
        packed = _popular_steps().packed(_anyones(turn.game), language.current.get())
        return Markup(zlib.decompress(packed).decode())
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
        self._kept: LRUCache[object, bytes] = LRUCache(_BYTES_KEPT, getsizeof=len)

    @cachedmethod(lambda self: self._kept)
    def packed(self, game: PlayedGame, _spoken: language.Language) -> bytes:
        """A step is kept compressed, so that many more fit."""
        return zlib.compress(_drawn(Turn(game)).encode(), level=1)


_popular_steps = per_app(_PopularSteps)
