"""What templates and static files need from the app."""

import hashlib
from collections.abc import Callable, Hashable
from functools import lru_cache
from pathlib import Path

from flask import Flask, request
from flask_babel import get_locale
from werkzeug.routing import BaseConverter

from simulation.cards import rank_label
from webapp.games.names import card_name
from webapp.language import translated

PACKAGE = Path(__file__).parent
#: A wheel holds the templates and static files inside the package, and a checkout beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent


class DealPath(BaseConverter):
    """GAME/deal/N or GAME/deck/CARDS, left for `linked_deal` to read."""

    regex = "[^/]+/(?:deal|deck)/[^/]+"
    part_isolating = False


def static_url_path() -> str:
    """An address that changes with the files, so that browsers may keep them for good."""
    files = sorted(path for path in (ASSETS / "static").rglob("*") if path.is_file())
    version = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]
    return f"/static/{version}"


def init_app(app: Flask) -> None:
    app.url_map.converters["deal"] = DealPath
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(card_name=card_name, rank=rank_label, translated=translated)
    app.jinja_env.globals.update(static=app.static_url_path, cached=cached, locale=get_locale)


def cached(macro: Callable[..., str], *arguments: Hashable) -> str:
    """Call a template macro, or reuse its last answer. Most of a table is the same after a step."""
    return _cached(get_locale(), macro, arguments)


@lru_cache(maxsize=8192)
def _cached(locale: Hashable, macro: Callable[..., str], arguments: tuple[Hashable, ...]) -> str:
    return macro(*arguments)


def wants_fragment() -> bool:
    return "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers
