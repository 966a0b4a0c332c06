"""A player's run of steps: those that play themselves after a move, up to her next decision."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum

from cachetools import LRUCache, cachedmethod
from flask import render_template
from markupsafe import Markup

from simulation.playing.attempt import Attempt, IllegalMoveError, Needs
from webapp.playing.played_game import PlayedGame, Remark
from webapp.playing.turn import Turn
from webapp.web import language
from webapp.web.site import per_app
from webapp.web.workers import letting_others_in

_LONGEST_RUN, _STEPS_BETWEEN_YIELDS = 80, 12
_BYTES_KEPT = 3_000_000


class Pace(StrEnum):
    """What her page does by itself."""

    BY_HAND = ""
    EVERY_MATCH = "matches"  #: it deals, and she finds every match
    JUST_THE_CHOICES = "choices"  #: it also takes any match that has no rival

    def is_brisk(self, game: PlayedGame) -> bool:
        return self is Pace.JUST_THE_CHOICES and game.deal.has_choices

    def needs_her(self, game: PlayedGame) -> Needs:
        return game.is_a_choice if self.is_brisk(game) else lambda moment: bool(moment.options)


def run_from(game: PlayedGame, pace: Pace) -> list[PlayedGame]:
    """List a game and the steps that follow by themselves. Her page has to ask for the end."""
    run, timeline, needs_her = [game], game.deal.timeline, pace.needs_her(game)
    with suppress(IllegalMoveError):
        while pace and len(run) < _LONGEST_RUN and game.attempt.step < len(timeline) - 2:
            game = replace(game, attempt=game.attempt.played_for_her(timeline, needs_her))
            run.append(game)
    return run


def as_seen_at(game: PlayedGame, step: int) -> PlayedGame:
    """A game is stored at the end of its run, and her page may be part of the way through that."""
    needs_her = Pace.JUST_THE_CHOICES.needs_her(game)
    return replace(game, attempt=game.attempt.played_to(game.deal.timeline, step, needs_her))


def run_again(stored: PlayedGame, first: int, pace: Pace) -> list[PlayedGame]:
    """List the steps of an answer that was lost on its way."""
    with suppress(IllegalMoveError):
        run = run_from(as_seen_at(stored, first), pace)
        return [*(one for one in run if one.attempt.step < stored.attempt.step), stored]
    return [stored]


def drawn(run: Sequence[PlayedGame], remark: Remark | None, pace: Pace) -> str:
    """Draw a run's first step, and then the stored game, which holds the others."""
    is_brisk = pace.is_brisk(run[0])
    first = _step(Turn(run[0], remark, is_brisk=is_brisk))
    later = letting_others_in(run[1:], _STEPS_BETWEEN_YIELDS)
    coming = (_step(Turn(game, is_brisk=is_brisk)) for game in later)
    return (
        f"{first}{render_template('playing/game.html', game=run[-1], remark=remark, coming=coming)}"
    )


def _step(turn: Turn) -> Markup:
    if not turn.is_plain:
        return _stage(turn)
    packed = _popular_steps().packed(
        replace(turn, game=_anyones(turn.game)), language.current.get()
    )
    return Markup(zlib.decompress(packed).decode())


def _stage(turn: Turn) -> Markup:
    return Markup(render_template("playing/stage.html", turn=turn))


def _anyones(game: PlayedGame) -> PlayedGame:
    """Leave out all that a plain step does not show, so that players can share its drawing."""
    deal, step = game.so_far, game.attempt.step
    attempt = Attempt(deal.line, step, tuple(sorted({game.attempt.stops[0], step})))
    missed = tuple(line for line in game.picked if game.pick(line).is_miss)
    shown = PlayedGame(deal, attempt, day=game.day, best=game.best, beat=game.beat)
    return replace(shown, picked=missed, plays_on=game.plays_on)


class _PopularSteps:
    def __init__(self) -> None:
        self._kept: LRUCache[object, bytes] = LRUCache(_BYTES_KEPT, getsizeof=len)

    @cachedmethod(lambda self: self._kept)
    def packed(self, turn: Turn, _spoken: language.Language) -> bytes:
        """A step is kept compressed, so that many more fit."""
        # A copy is drawn, so that the piles which it lays out are not kept with the key.
        return zlib.compress(_stage(replace(turn)).encode(), level=1)


_popular_steps = per_app(_PopularSteps)
