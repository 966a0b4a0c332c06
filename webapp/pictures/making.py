"""From tables to the bytes of a file."""

from collections.abc import Sequence

from simulation import limits
from simulation.messages import InputError
from webapp.pictures import parts
from webapp.pictures.layout import layout_of
from webapp.pictures.vector import svg_of
from webapp.tables.deal import Deal
from webapp.tables.stage import Stage
from webapp.tables.table import PlayersTable, Shown, Table

TYPES = {"svg": "image/svg+xml", "png": "image/png", "gif": "image/gif"}
#: How long a frame is shown, in milliseconds.
_DEALT, _MATCHED, _LAST = 350, 1400, 2800


def stretch(first: int | None, last: int) -> range:
    """The steps of an animation. With no first, as many as fit."""
    first = max(0, last - limits.ANIMATION_STEPS) if first is None else first
    if first > last:
        raise InputError(
            "An animation cannot start at step %(first)d and end at step %(last)d.",
            first=first,
            last=last,
        )
    if last - first > limits.ANIMATION_STEPS:
        raise InputError("An animation has at most %(limit)d steps.", limit=limits.ANIMATION_STEPS)
    return range(first, last + 1)


def picture(
    deal: Deal, steps: range, kind: str, is_light: bool, ask: str = "", view: str = ""
) -> bytes:
    """A still is of the last of the steps, which `ask` and `view` mark as its page does."""
    last = PlayersTable(deal, steps[-1]) if view == "play" else Stage(deal, steps[-1], ask=ask)
    if view == "scene":
        last.forget_last_step()
    return picture_of([*(Table(deal, step) for step in steps[:-1]), last], kind, is_light)


def picture_of(tables: Sequence[Shown], kind: str, is_light: bool = False) -> bytes:
    """For any activity: a watched step, a question or a round's puzzle. It needs no app."""
    theme = parts.LIGHT if is_light else parts.DARK
    if kind == "svg":
        return svg_of(layout_of(tables[-1]), theme).encode()
    from webapp.pictures import raster

    if kind == "png":
        return raster.png_of(layout_of(tables[-1]), theme)
    rests = [_MATCHED if table.match else _DEALT for table in tables[:-1]]
    return raster.gif_of(list(map(layout_of, tables)), [*rests, _LAST], theme)
