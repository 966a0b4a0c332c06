"""From tables to the bytes of a file."""

from simulation import limits
from simulation.messages import InputError
from webapp.pictures import parts
from webapp.pictures.layout import layout_of
from webapp.pictures.vector import svg_of
from webapp.tables.stepping import at_step
from webapp.tables.table import Table

TYPES = {"svg": "image/svg+xml", "png": "image/png", "gif": "image/gif"}
#: How long a frame is shown, in milliseconds.
_DEALT, _MATCHED, _LAST = 350, 1400, 2800


def stretch(first: int | None, last: int) -> range:
    """Give the steps of an animation. With no first, as many as fit."""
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


def picture(table: Table, kind: str, is_light: bool, first: int | None) -> bytes:
    """Draw a table. An animation shows the steps from `first` on, and ends with this very table."""
    theme = parts.LIGHT if is_light else parts.DARK
    if kind == "svg":
        return svg_of(layout_of(table), theme).encode()
    from webapp.pictures import raster

    if kind == "png":
        return raster.png_of(layout_of(table), theme)
    earlier = [at_step(table, step) for step in stretch(first, table.step)[:-1]]
    rests = [_MATCHED if one.match else _DEALT for one in earlier]
    return raster.gif_of(list(map(layout_of, [*earlier, table])), [*rests, _LAST], theme)
