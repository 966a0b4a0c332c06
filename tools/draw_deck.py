"""Draws the deck. Run `python tools/draw_deck.py > static/cards.svg` after changing it.

A card is 100 by 140. An overlapped card shows only its top 47, so the rank and the suit fill that
band. Everything is a path, so no font is needed.
"""

from simulation.cards import PACK, Card

RED, BLACK, PAPER, GOLD, BLUE, SKIN = (
    "#c4161c",
    "#16181d",
    "#fffdf6",
    "#e9b33c",
    "#24508f",
    "#fbe0bd",
)

#: Pen strokes in a box 22 wide and 28 tall.
RANK_STROKES = {
    "A": "M0 28 11.5 0 23 28M4.5 20h14",
    "2": "M1.5 7C2-2.3 20-2.3 20 8c0 7-14 12-18.5 20H21",
    "3": "M2 0h17L9 11c15-2 16 17 1.5 17Q4 28 1 24",
    "4": "M17 28V0L0 20h23",
    "5": "M19 0H4L2.5 13C10 8 21 11 21 19c0 11-15 11-20 5.5",
    "6": "M17 .5C7-2 1 6 1 19a10 9 0 1 0 20 0 10 8.5 0 1 0-20 0",
    "7": "M1 0h20Q11 13 8 28",
    "8": "M11 0a8 6.3 0 1 0 .01 0M11 12.6a10 7.7 0 1 0 .01 0",
    "9": "M5 27.5C15 30 21 22 21 9A10 9 0 1 0 1 9a10 8.5 0 1 0 20 0",
    "T": "M-1 4 4 0v28M23 0c-11 0-11 28 0 28s11-28 0-28",
    "J": "M8 0h10v19C18 31 2 31 1 21",
    "Q": "M12 0C-4 0-4 28 12 28S28 0 12 0M14 19l11 10",
    "K": "M2 0v28M20 0 2 17m7-6 12 17",
}

#: Shapes 20 across, centred on the origin.
SUIT_SHAPES = {
    "C": "M0-10a4.7 4.7 0 0 1 3.7 7.5A4.7 4.7 0 1 1 1.1 4Q1.3 8 4 10h-8q2.7-2 2.9-6"
    "A4.7 4.7 0 1 1-3.7-2.5 4.7 4.7 0 0 1 0-10",
    "D": "M0-10.5Q3.5-4.5 8.5 0 3.5 4.5 0 10.5-3.5 4.5-8.5 0-3.5-4.5 0-10.5",
    "H": "M0 10C-3 5-9.6 1-9.6-4.3c0-6.2 8-7 9.6-1 1.6-6 9.6-5.2 9.6 1C9.6 1 3 5 0 10",
    "S": "M0-10.5C3-6 9.3-2.5 9.3 2.2c0 5-6.3 5.6-8.3 2Q1.3 8 4 10h-8q2.7-2 3-5.8"
    "c-2 3.6-8.3 3-8.3-2C-9.3-2.5-3-6 0-10.5",
}


def rows(*heights: int) -> list[tuple[int, int]]:
    return [(x, y) for y in heights for x in (26, 74)]


def middle(*heights: int) -> list[tuple[int, int]]:
    return [(50, y) for y in heights]


#: For each number card, the size of a pip and where each goes.
PIPS = {
    "A": (2.7, middle(90)),
    "2": (1.4, middle(69, 113)),
    "3": (1.2, middle(64, 91, 118)),
    "4": (1.25, rows(68, 114)),
    "5": (1.15, rows(66, 116) + middle(91)),
    "6": (1.1, rows(64, 91, 118)),
    "7": (1.05, rows(64, 91, 118) + middle(77)),
    "8": (1.05, rows(64, 91, 118) + middle(77, 105)),
    "9": (0.9, rows(61, 81, 101, 121) + middle(91)),
    "T": (0.9, rows(61, 81, 101, 121) + middle(71, 111)),
}

FACE = (
    f'<ellipse cx="50" cy="88" rx="13" ry="14.5" fill="{SKIN}"/>'
    '<path d="M45 86v1.5M55 86v1.5" stroke-width="2.6"/>'
)
ROBE = '<path d="M17 132q0-26 33-29 33 3 33 29z" fill="currentColor"/>'
FIGURES = {
    "J": f'<path d="M35 78q-6 16 0 22h30q6-6 0-22z" fill="#a9682f"/>{ROBE}'
    f'<path d="M36 105l14 12 14-12-14-4z" fill="{PAPER}"/>'
    f'<path d="M50 117v15" stroke="{GOLD}" stroke-width="5" stroke-linecap="butt"/>{FACE}'
    f'<path d="M58 70q6-18 24-15-3 15-24 15z" fill="{GOLD}"/>'
    f'<path d="M31 79q-3-15 19-15t19 15q-19-5-38 0z" fill="{BLUE}"/>'
    '<path d="M46 95q4 3 8 0" fill="none"/>',
    "Q": f'<path d="M36 74q-12 20-9 38h46q3-18-9-38z" fill="#d98a2b"/>{ROBE}'
    f'<path d="M38 104q12 24 24 0l-12-4z" fill="{SKIN}"/>'
    f'<circle cx="50" cy="123" r="3.5" fill="{GOLD}"/>{FACE}'
    f'<path d="M36 77l-3-14 10 6 7-11 7 11 10-6-3 14q-14-4-28 0z" fill="{GOLD}"/>'
    f'<circle cx="50" cy="57" r="2.6" fill="{PAPER}"/>'
    f'<path d="M46 95q4 4.5 8 0z" fill="{RED}" stroke="{RED}"/>',
    "K": f'{ROBE}<path d="M34 106l5 26h22l5-26z" fill="{GOLD}"/>'
    f'<path d="M35 77q-7 14-2 24h34q5-10-2-24z" fill="#e8e6e0"/>{FACE}'
    '<path d="M37 91q-1 18 13 27 14-9 13-27-5 6-13 2-8 4-13-2z" fill="#e8e6e0"/>'
    f'<path d="M34 78l-4-22 11 10 9-13 9 13 11-10-4 22z" fill="{GOLD}"/>'
    f'<circle cx="50" cy="71" r="2.6" fill="{RED}"/><path d="M47 100h6"/>',
}


def pip(suit: str, x: int, y: int, size: float, upside_down: bool = False) -> str:
    turn = " rotate(180)" if upside_down else ""
    return f'<use href="#suit-{suit}" transform="translate({x} {y}) scale({size}){turn}"/>'


def card_face(card: Card) -> str:
    rank, suit = card[0], card[1]
    if rank in FIGURES:
        body = f'<use href="#figure-{rank}"/>'
    else:
        size, places = PIPS[rank]
        body = "".join(pip(suit, x, y, size, upside_down=y > 91) for x, y in places)
    colour = RED if suit in "DH" else BLACK
    band = f'<use href="#rank-{rank}"/>{pip(suit, 76, 24, 1.6)}'
    return f'<g id="{card}" color="{colour}"><use href="#blank"/>{band}{body}</g>'


def card_back() -> str:
    lattice = "".join(
        f"M{x} {y - 7}l6 7-6 7-6-7z" for y in range(22, 120, 16) for x in range(22, 80, 14)
    )
    return (
        '<g id="back"><use href="#blank"/>'
        '<rect x="6" y="6" width="88" height="128" rx="5" fill="#8f1f2b"/>'
        f'<rect x="11" y="11" width="78" height="118" rx="3" fill="none" stroke="{GOLD}"/>'
        f'<path d="{lattice}" fill="#b2404a"/>'
        f'<circle cx="50" cy="70" r="21" fill="#8f1f2b" stroke="{GOLD}" stroke-width="2"/>'
        f'<g color="{GOLD}">{pip("S", 50, 70, 1.2)}</g></g>'
    )


def deck() -> str:
    pen = 'stroke-linecap="round" stroke-linejoin="round"'
    parts = [
        f'<rect id="blank" x=".6" y=".6" width="98.8" height="138.8" rx="9" fill="{PAPER}" '
        'stroke="#8d8878" stroke-width="1.2"/>',
        *(
            f'<path id="rank-{rank}" d="{strokes}" transform="translate(12 10)" fill="none" '
            f'stroke="currentColor" stroke-width="6.4" {pen}/>'
            for rank, strokes in RANK_STROKES.items()
        ),
        *(
            f'<path id="suit-{suit}" d="{shape}" fill="currentColor"/>'
            for suit, shape in SUIT_SHAPES.items()
        ),
        *(
            f'<g id="figure-{rank}" stroke="{BLACK}" stroke-width="1.3" {pen}>'
            '<rect x="8" y="49" width="84" height="83" rx="5" fill="#f6ecd0" stroke="#d8c48c"/>'
            f"{figure}</g>"
            for rank, figure in FIGURES.items()
        ),
        card_back(),
        *map(card_face, PACK),
    ]
    return '<svg xmlns="http://www.w3.org/2000/svg"><defs>\n' + "\n".join(parts) + "\n</defs></svg>"


if __name__ == "__main__":
    print(deck())
