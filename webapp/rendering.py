"""What templates and static files need from the app."""

import hashlib
import re
from collections.abc import Callable, Hashable, Iterable, MutableMapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, request
from flask.templating import Environment
from markupsafe import Markup, escape
from werkzeug.routing import BaseConverter

from simulation.cards import rank_label
from webapp import language
from webapp.games.names import OUTCOME_NAMES, card_name

PACKAGE = Path(__file__).parent
#: A wheel holds the templates and static files inside the package, and a checkout beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

SUM = re.compile(r"\w+(?: \+ \w+)+(?: = [0-9]+)?", re.ASCII)

Macro = Callable[..., str]


class DealPath(BaseConverter):
    """GAME/deal/N or GAME/deck/CARDS, left for `linked_deal` to read."""

    regex = "[^/]+/(?:deal|deck)/[^/]+"
    part_isolating = False


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja goes through these at every import, and a dict is far quicker than its ChainMap.
        return dict(super().make_globals(d))


def static_url_path() -> str:
    """An address that changes with the files, so that browsers may keep them for good."""
    files = sorted(path for path in (ASSETS / "static").rglob("*") if path.is_file())
    version = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]
    return f"/static/{version}"


def init_app(app: Flask) -> None:
    app.url_map.converters["deal"] = DealPath
    app.jinja_environment = Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(
        card_name=card_name,
        rank=rank_label,
        thousands="{:,}".format,
        cached=cached,
        each=each,
        unbroken=unbroken,
    )
    app.jinja_env.globals.update(static=app.static_url_path, outcome_names=OUTCOME_NAMES)


def cached(macro: Macro, *arguments: Hashable) -> str:
    """Call a template macro, or reuse its last answer. Most of a table is the same after a step."""
    return _cached(language.current.get(), macro, *arguments)


def each(items: Iterable[Hashable], macro: Macro, *arguments: Hashable) -> Markup:
    """Call a macro on each item, as `cached` does."""
    spoken = language.current.get()
    return Markup("".join([_cached(spoken, macro, item, *arguments) for item in items]))


@lru_cache(maxsize=8192)
def _cached(spoken: language.Language, macro: Macro, *arguments: Hashable) -> str:
    return macro(*arguments)


def unbroken(sentence: str) -> Markup:
    """Keep each sum in a sentence on one line."""
    return Markup(SUM.sub(r'<b class="sum">\g<0></b>', escape(sentence)))


def wants_fragment() -> bool:
    return "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers
