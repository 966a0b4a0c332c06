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
    match: tuple[str, str]  #: the ring round a match, and the line inside that
    veil: str  #: over the cards that are not in a match


DARK = Theme("#17654a", "#e4f1e8", (GOLD, INK), "#0b2f22")
LIGHT = Theme("#ffffff", INK, (INK, GOLD), "#ffffff")


def can_write(text: str) -> bool:
    """There is no font, so only digits and ranks can be."""
    return bool(text) and set(text) <= {*_STROKES, *RANKS} - {"T"}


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
    is_match: bool = False
    is_pointed: bool = False
    is_veiled: bool = False
    width, height = 100, 140

    def svg(self, theme: Theme) -> str:
        outer, inner = theme.match
        ring = (
            _box(100, 140, f'fill="{inner}" stroke="{outer}" stroke-width="8"', 7) * self.is_match
        )
        edge = _box(100, 140, f'fill="none" stroke="{INK}" stroke-width="1.5"') * (theme is LIGHT)
        veil = _box(100, 140, f'fill="{theme.veil}" opacity=".5"') * self.is_veiled
        frame = Frame(140).svg(theme) * self.is_pointed
        return f'{ring}<use href="#{self.name}"/>{edge}{veil}{frame}'


@dataclass(frozen=True)
class Cover:
    """A card that has just covered a match. It is small and askew, so that the match shows."""

    name: str
    width, height = 66, 82

    def svg(self, theme: Theme) -> str:
        edge = _box(
            100, 140, f'fill="{theme.veil}" fill-opacity=".2" stroke="{INK}" stroke-width="3"'
        )
        askew = "translate(12) rotate(9) scale(.52)"
        return f'<g transform="{askew}"><use href="#{self.name}"/>{edge}</g>'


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
    """Round a card or a pile that is pointed at."""

    height: float
    width = 100

    def svg(self, theme: Theme) -> str:
        pen = f'fill="none" stroke="{POINT}" stroke-width="4" stroke-dasharray="10 7"'
        return _box(self.width, self.height, pen, 4)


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


Part = Card | Cover | Space | Fold | Number | Sum | Frame | Emblem
