"""A cache for the parts that boards are drawn with."""

from collections.abc import Hashable
from functools import lru_cache

from webapp.web import language
from webapp.web.rendering import Macro


def cached(macro: Macro, *arguments: Hashable) -> str:
    """Call a template macro, or reuse its answer. Most piles are as they were a step ago."""
    return cached_in(language.current.get(), macro, *arguments)


@lru_cache(maxsize=2048)
def cached_in(spoken: language.Language, macro: Macro, *arguments: Hashable) -> str:
    return macro(*arguments)
