"""Piles and a hand, written out for a terminal and for a notebook."""

from collections.abc import Iterator

from simulation.cards import Card, Cards, rank_label, suit_sign

_CARDS_IN_A_LINE = 16
_CARD = "display:inline-block;width:2.4em;margin:1px;padding:.6em 0;text-align:center;"
_FACE = "border:1px solid gray;border-radius:.3em;background:white;font-weight:bold;"


def as_text(piles: tuple[Cards, ...], hand: Cards) -> str:
    lines = (
        f"{'' if start else name:7} {' '.join(cards[start : start + _CARDS_IN_A_LINE]) or '-'}"
        for name, cards in _rows(piles, hand)
        for start in range(0, len(cards) or 1, _CARDS_IN_A_LINE)
    )
    return "\n".join(lines)


def as_html(piles: tuple[Cards, ...], hand: Cards) -> str:
    rows = (
        f'<tr><th>{name}</th><td style="text-align:left">{"".join(map(_card, cards))}</td></tr>'
        for name, cards in _rows(piles, hand)
    )
    return f"<table>{''.join(rows)}</table>"


def _rows(piles: tuple[Cards, ...], hand: Cards) -> Iterator[tuple[str, Cards]]:
    yield from ((f"pile {number}", cards) for number, cards in enumerate(piles, 1))
    yield "hand", hand


def _card(card: Card) -> str:
    colour = "firebrick" if card[1] in "DH" else "black"
    return f'<span style="{_CARD}{_FACE}color:{colour}">{rank_label(card)}{suit_sign(card)}</span>'
