"""PNG and GIF. Each part is drawn once and then pasted, and a GIF keeps only what changes."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from io import BytesIO
from math import ceil

import resvg_py
from PIL import GifImagePlugin, Image, ImageChops

from webapp.pictures import parts
from webapp.pictures.layout import Layout
from webapp.pictures.vector import PIXELS, document

_ANIMATION_PIXELS = (640, 336)
_STILL_COLOURS, _FRAME_COLOURS = 256, 64
#: The transparent colour, which comes after a frame's own.
_UNCHANGED = _FRAME_COLOURS
#: Room around a part for its ring, in the parts' own units.
_MARGIN = 12


def png_of(layout: Layout, theme: parts.Theme) -> bytes:
    image, file = Image.new("RGB", PIXELS, theme.ground), BytesIO()
    scale = image.width / layout.width
    for part, corner in _corners(layout, scale):
        drawn = _drawn(part, theme, scale)
        image.paste(drawn, corner, drawn)
    # With a palette it is less than half the size.
    _paletted(image, theme, _STILL_COLOURS).save(file, "PNG")
    return file.getvalue()


def gif_of(layouts: Sequence[Layout], milliseconds: Sequence[int], theme: parts.Theme) -> bytes:
    """Write each frame as it is drawn. Pillow's `save` would hold them all, in 30 MB."""
    ground = _paletted(Image.new("RGB", _ANIMATION_PIXELS, theme.ground), theme, _FRAME_COLOURS)
    ground.putpalette([*(ground.getpalette() or ()), 0, 0, 0])
    pieces, _ = GifImagePlugin.getheader(ground, info={"loop": 0})
    before = Image.new("P", ground.size, _UNCHANGED)
    for layout, duration in zip(layouts, milliseconds, strict=True):
        frame, scale = ground.copy(), ground.width / layout.width
        for part, corner in _corners(layout, scale):
            image, mask = _sprite(part, theme, scale)
            frame.paste(image, corner, mask)
        is_changed = ImageChops.difference(frame, before).point(lambda by: 255 * bool(by), "1")
        changes, before = Image.new("P", frame.size, _UNCHANGED), frame
        changes.paste(frame, mask=is_changed)
        box = is_changed.getbbox() or (0, 0, 1, 1)
        pieces += GifImagePlugin.getdata(
            changes.crop(box), box[:2], duration=duration, transparency=_UNCHANGED, disposal=1
        )
    return b"".join([*pieces, b";"])


def _corners(layout: Layout, scale: float) -> Iterator[tuple[parts.Part, tuple[int, int]]]:
    for part, x, y, _ in layout.placed:
        if part:
            yield part, (round((x - _MARGIN) * scale), round((y - _MARGIN) * scale))


def _drawn(part: parts.Part, theme: parts.Theme, scale: float) -> Image.Image:
    """Draw a part, at so many pixels to each of its units."""
    return Image.open(BytesIO(_packed(part, theme, scale))).convert("RGBA")


@lru_cache(maxsize=500)
def _packed(part: parts.Part, theme: parts.Theme, scale: float) -> bytes:
    """Keep a part as a PNG, which takes a twentieth of the memory."""
    across, down = (ceil((side + 2 * _MARGIN) * scale) for side in (part.width, part.height))
    view_box = f"{-_MARGIN} {-_MARGIN} {across / scale:.2f} {down / scale:.2f}"
    svg = document(part.svg(theme), (across, down), view_box)
    return resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)


def _on_the_table(part: parts.Part, theme: parts.Theme, scale: float) -> Image.Image:
    drawn = _drawn(part, theme, scale)
    return Image.alpha_composite(Image.new("RGBA", drawn.size, theme.ground), drawn).convert("RGB")


@lru_cache(maxsize=300)
def _sprite(part: parts.Part, theme: parts.Theme, scale: float) -> tuple[Image.Image, Image.Image]:
    """A part in the frames' own palette, and where it is."""
    opacity = _drawn(part, theme, scale).getchannel("A")
    mask = opacity.point(lambda alpha: 255 * (alpha > 60), "1")
    return _paletted(_on_the_table(part, theme, scale), theme, _FRAME_COLOURS), mask


def _paletted(image: Image.Image, theme: parts.Theme, colours: int) -> Image.Image:
    return image.quantize(palette=_palette(theme, colours), dither=Image.Dither.NONE)


@cache
def _palette(theme: parts.Theme, colours: int) -> Image.Image:
    """From a sheet with each colour that a picture can have."""
    cards = ("JS", "QH", "KD", "9H", "9S", "back")
    samples: list[parts.Part] = [
        *(
            parts.Card(name, is_lit, is_veiled=not is_lit)
            for name in cards
            for is_lit in (False, True)
        ),
        *(
            parts.Emblem("draw"),
            parts.Emblem("loss"),
            parts.Fold(9),
            parts.Space(),
            parts.Sum("10"),
            parts.Card("9S", is_pointed=True),
            parts.Cover("QH"),
        ),
    ]
    sheet = Image.new("RGB", (100 * len(samples), 100), theme.ground)
    for at, part in enumerate(samples):
        sheet.paste(_on_the_table(part, theme, 0.5), (100 * at, 0))
    return sheet.quantize(colours, Image.Quantize.MEDIANCUT, kmeans=2)
