"""The filters that boards are drawn with."""

from collections.abc import Hashable
from functools import lru_cache

from webapp.tables.piles import PileView, filling_rows
from webapp.tables.table import Table
from webapp.web import language
from webapp.web.rendering import Macro


def in_grid(table: Table) -> list[PileView]:
    return filling_rows(table.piles, columns=4, places=16)


def cached(macro: Macro, *arguments: Hashable) -> str:
    """Call a template macro, or reuse its answer. Most piles are as they were a step ago."""
    return cached_in(language.current.get(), macro, *arguments)


@lru_cache(maxsize=2048)
def cached_in(spoken: language.Language, macro: Macro, *arguments: Hashable) -> str:
    return macro(*arguments)
