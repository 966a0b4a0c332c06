"""A layout as SVG that stands alone, with the page's markers on its piles and cards."""

import re
from functools import cache

from webapp.pictures.layout import HEIGHT, WIDTH, Layout, Placed
from webapp.pictures.parts import Theme
from webapp.web.rendering import ASSETS

PIXELS = (1200, 630)
_REFERENCE = re.compile(r'href="#([^"]+)"')


def svg_of(layout: Layout, theme: Theme) -> str:
    def drawn(placed: list[Placed]) -> str:
        return "".join(_drawn(one, theme) for one in placed)

    piles = "".join(f'<g data-pile="{n}">{drawn(cards)}</g>' for n, cards in layout.piles.items())
    width, height = layout.width, layout.width * HEIGHT / WIDTH
    ground = f'<rect width="{width}" height="{height:g}" fill="{theme.ground}"/>'
    body = ground + drawn(layout.beneath) + piles + drawn(layout.above)
    return document(body, PIXELS, f"0 0 {width} {height:g}")


def _drawn(placed: Placed, theme: Theme) -> str:
    part, x, y, card = placed
    marks = ""
    if card:
        marks = f' data-card="{card.card}"'
        marks += ' data-highlight=""' * card.matched + ' data-taken=""' * card.taken
    if not part:
        return f"<g{marks}/>"
    return f'<g{marks} transform="translate({x:g} {y:g})">{part.svg(theme)}</g>'


def document(body: str, pixels: tuple[int, int], view_box: str) -> str:
    used = "".join(_definitions()[name] for name in sorted(_used_by(body)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{pixels[0]}" height="{pixels[1]}" '
        f'viewBox="{view_box}"><defs>{used}</defs>{body}</svg>'
    )


def _used_by(svg: str) -> set[str]:
    names = set(_REFERENCE.findall(svg))
    return names.union(*(_used_by(_definitions()[name]) for name in names))


@cache
def _definitions() -> dict[str, str]:
    """The deck's file has one to a line."""
    lines = (ASSETS / "static" / "cards.svg").read_text().splitlines()[1:-1]
    return {line.split('"')[1]: line for line in lines}
