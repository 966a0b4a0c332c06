"""What a picture is made of. Each part draws itself at the origin, where a card is 100 wide."""

from dataclasses import dataclass
from typing import NamedTuple

from simulation.cards import RANKS

GOLD, RED, BLUE, INK = "#f7c948", "#c4161c", "#2f74d0", "#16181d"
POINT = "#38b6e8"

#: Pen strokes for what the cards lack, in the 22 by 28 box of their ranks.
_STROKES = {
    "0": "M11 0C-2 0-2 28 11 28S24 0 11 0",
    "1": "M5 5l8-5v28",
    "+": "M2 15h18M11 6v18",
    "=": "M2 9h18M2 21h18",
}
_ADVANCE = 32
_LOOP = "M70 70C50 40 24 48 24 70s26 30 46 0 46-22 46 0-26 30-46 0z"
_STAR = "M70 22l14 31 34 4-25 23 7 33-30-17-30 17 7-33-25-23 34-4z"
#: For a win a star, for a draw a loop, and otherwise a cross.
_EMBLEMS = {
    "win": (GOLD, f'<path d="{_STAR}" fill="{INK}"/>'),
    "draw": (BLUE, f'<path d="{_LOOP}" fill="none" stroke="#fff" stroke-width="11"/>'),
}
_CROSS = (RED, '<path d="M42 42l56 56M98 42 42 98" stroke="#fff" stroke-width="16"/>')


class Theme(NamedTuple):
    ground: str
    ink: str
    line: str  #: round a place that has just been covered
    veil: str  #: over the cards that are not in a match


DARK = Theme("#17654a", "#e4f1e8", GOLD, "#0b2f22")
LIGHT = Theme("#ffffff", INK, INK, "#ffffff")


def can_write(text: str) -> bool:
    """There is no font, so only the ranks, the digits and two signs can be."""
    return set(text) <= {*_STROKES, *RANKS} - {"T"}


def _letters(text: str, colour: str, x: float, y: float, scale: float) -> str:
    """Centred on a point."""
    marks = "".join(
        f'<path transform="translate({at * _ADVANCE})" d="{_STROKES[letter]}"/>'
        if letter in _STROKES
        else f'<use href="#rank-{letter}" x="{at * _ADVANCE - 12}" y="-10"/>'
        for at, letter in enumerate(text)
    )
    left, top = x - scale * (len(text) * _ADVANCE - 10) / 2, y - scale * 14
    return (
        f'<g transform="translate({left:.1f} {top:.1f}) scale({scale})" color="{colour}" '
        f'fill="none" stroke="{colour}" stroke-width="6.4" stroke-linecap="round" '
        f'stroke-linejoin="round">{marks}</g>'
    )


def _box(width: float, height: float, style: str, by: float = 0, radius: float = 9) -> str:
    size = f'width="{width + 2 * by}" height="{height + 2 * by}"'
    return f'<rect x="{-by}" y="{-by}" {size} rx="{radius + by}" {style}/>'


@dataclass(frozen=True)
class Card:
    name: str
    ring: str = ""
    is_veiled: bool = False
    width, height = 100, 140

    def svg(self, theme: Theme) -> str:
        ring = _box(100, 140, f'fill="{INK}" stroke="{self.ring}" stroke-width="6"', 6) * bool(
            self.ring
        )
        edge = _box(100, 140, f'fill="none" stroke="{INK}" stroke-width="1.5"') * (theme is LIGHT)
        veil = _box(100, 140, f'fill="{theme.veil}" opacity=".36"') * self.is_veiled
        return f'{ring}<use href="#{self.name}"/>{edge}{veil}'


@dataclass(frozen=True)
class Space:
    is_next: bool = False
    width, height = 100, 140

    def svg(self, theme: Theme) -> str:
        weight = 'stroke-width="4"' if self.is_next else 'stroke-width="2" opacity=".35"'
        return _box(100, 140, f'fill="none" stroke="{theme.ink}" stroke-dasharray="9 7" {weight}')


@dataclass(frozen=True)
class Fold:
    """A tick for each card, since a number here would read as a card to be added."""

    cards: int
    width, height = 100, 40

    def svg(self, theme: Theme) -> str:
        pitch = min(10, 84 / self.cards)
        first = 50 - pitch * (self.cards - 1) / 2
        ticks = "".join(f"M{first + pitch * at:.1f} 6v10" for at in range(self.cards))
        pen = f'stroke="#fff" stroke-width="{pitch * 0.3:.1f}"'
        return _box(100, 40, 'fill="#4c5852"') + f'<path d="{ticks}" {pen}/>'


@dataclass(frozen=True)
class Frame:
    """Round a pile or a place. With no colour it is the theme's own, dashed."""

    height: float
    colour: str = ""
    width = 100

    def svg(self, theme: Theme) -> str:
        dashes = "" if self.colour else ' stroke-dasharray="9 6"'
        pen = f'fill="none" stroke="{self.colour or theme.line}" stroke-width="5"{dashes}'
        return _box(self.width, self.height, pen, 4)


@dataclass(frozen=True)
class Tray:
    height: float
    width = 136

    def svg(self, theme: Theme) -> str:
        return _box(self.width, self.height, f'fill="{theme.veil}" stroke="{theme.ground}"', 0, 12)


@dataclass(frozen=True)
class Plus:
    width = height = 30

    def svg(self, theme: Theme) -> str:
        return _letters("+", theme.ink, 15, 14, 0.9)


@dataclass(frozen=True)
class Number:
    """A pile's, or the size of the hand."""

    value: int
    scale: float
    is_next: bool = False

    @property
    def width(self) -> float:
        return 76 * self.scale

    @property
    def height(self) -> float:
        return 44 * self.scale

    def svg(self, theme: Theme) -> str:
        fill = theme.ink if self.is_next else theme.ground
        plate = _box(self.width, self.height, f'fill="{fill}"', 0, self.height / 2)
        colour = theme.ground if self.is_next else theme.ink
        return plate + _letters(
            str(self.value), colour, self.width / 2, self.height / 2, self.scale
        )


@dataclass(frozen=True)
class Sum:
    text: str
    height = 46

    @property
    def width(self) -> float:
        return _ADVANCE * len(self.text) + 20

    def svg(self, theme: Theme) -> str:
        plate = _box(self.width, 46, f'fill="{GOLD}" stroke="{INK}" stroke-width="3"', 0, 23)
        return plate + _letters(self.text, INK, self.width / 2, 23, 1)


@dataclass(frozen=True)
class Emblem:
    outcome: str
    width = height = 140

    def svg(self, theme: Theme) -> str:
        colour, sign = _EMBLEMS.get(self.outcome, _CROSS)
        return (
            _box(140, 140, f'fill="{colour}" stroke="{theme.ink}" stroke-width="5"', 0, 70) + sign
        )


Part = Card | Space | Fold | Number | Sum | Frame | Tray | Plus | Emblem
