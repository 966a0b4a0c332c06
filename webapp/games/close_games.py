"""The deals that Watch picks from: short and close, and half of them won.

`tools/find_close_games.py` lists them. No link depends on the lists.
"""

from functools import cache
from pathlib import Path


def list_for(slug: str) -> Path:
    return Path(__file__).with_name(f"close-{slug}.txt")


@cache
def close_games(slug: str) -> tuple[int, ...]:
    path = list_for(slug)
    return tuple(map(int, path.read_text().split())) if path.exists() else ()
