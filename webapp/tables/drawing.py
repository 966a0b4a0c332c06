"""The filters that boards are drawn with."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from flask import Flask
from markupsafe import Markup

from simulation.cards import rank_label
from webapp.games.names import card_name
from webapp.tables.days import round_name
from webapp.tables.piles import PileView
from webapp.web import language
from webapp.web.rendering import Macro, cached_in


def init_app(app: Flask) -> None:
    app.jinja_env.filters.update(
        as_piles=_as_piles,
        card_name=card_name,
        matched_numbers=_matched_numbers,
        rank=rank_label,
        round_name=round_name,
    )


def _as_piles(
    piles: Iterable[PileView], tag: Macro, cards: Macro, use: Hashable, *more: Hashable
) -> Markup:
    spoken = language.current.get()
    return Markup("".join([_pile(spoken, pile, tag, cards, use, *more) for pile in piles]))


@lru_cache(maxsize=4096)
def _pile(
    spoken: language.Language,
    pile: PileView,
    tag: Macro,
    cards: Macro,
    use: Hashable,
    *more: Hashable,
) -> str:
    """A pile's marks change more often than its cards do, so each is cached on its own too."""
    is_marked = bool(pile.cards) and use != "picture"
    use = "table" if pile.is_idle else use
    plain = PileView(
        pile.number,
        pile.cards,
        False,
        pile.matched,
        pile.taken,
        0,
        pile.pointed,
        is_final=pile.is_final,
    )
    opening = cached_in(spoken, tag, pile.number, pile.size, _classes(pile), is_marked)
    return f"{opening}{cached_in(spoken, cards, plain, use, *more)}</div>"


def _classes(pile: PileView) -> str:
    return (
        " next" * pile.is_next
        + " has-match" * bool(pile.matched)
        + " pointed" * pile.is_pointed
        + " asked" * pile.is_asked
        + " idle" * pile.is_idle
        + (f" landed-{pile.landed}" if pile.landed else "")
    )


def _matched_numbers(piles: Iterable[PileView]) -> tuple[int, ...]:
    return tuple([pile.number for pile in piles if pile.matched])
