"""What templates and static files need from the app."""

import csv
import html
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, MutableMapping
from functools import lru_cache
from io import StringIO
from pathlib import Path
from typing import Any

from flask import Flask, Response, current_app, request
from flask.templating import Environment
from markupsafe import Markup, escape

from simulation import fast_extra
from simulation.messages import thousands
from webapp import moved
from webapp.web import language
from webapp.web.static_files import StaticFiles

PACKAGE = Path(__file__).parents[1]
#: A wheel holds the templates and static files inside the package, and a checkout beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

SUM = re.compile(r"\w+(?: \+ \w+)+(?: = [0-9]+)?", re.ASCII)
_UNSAFE = re.compile("[&<>\"']")

Macro = Callable[..., str]


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja goes through these at every import, and a dict is far quicker than its ChainMap.
        return dict(super().make_globals(d))

    def join_path(self, template: str, parent: str) -> str:
        return moved.TEMPLATES.get(template, template)


def init_app(app: Flask) -> None:
    app.jinja_environment = Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(
        thousands=thousands, cached=cached, each=each, filled=filled, unbroken=unbroken, under=under
    )
    static = StaticFiles(app.wsgi_app, ASSETS / "static")
    app.wsgi_app = static  # type: ignore[method-assign]
    app.jinja_env.globals.update(static=static.url, fast_extra=fast_extra)


def drawn(template: str, **values: object) -> str:
    """`render_template`, less its cost, for a template that does not look at the request."""
    return current_app.jinja_env.get_template(template).render(values)


def macro(template: str, name: str) -> Macro:
    found: Macro = getattr(current_app.jinja_env.get_template(template, parent="").module, name)
    return found


def cached(macro: Macro, *arguments: Hashable) -> str:
    """Call a template macro, or reuse its last answer. Most of a table is the same after a step."""
    return cached_in(language.current.get(), macro, *arguments)


def each(items: Iterable[Hashable], macro: Macro, *arguments: Hashable) -> Markup:
    """Call a macro on each item, as `cached` does."""
    spoken = language.current.get()
    return Markup("".join([cached_in(spoken, macro, item, *arguments) for item in items]))


@lru_cache(maxsize=8192)
def cached_in(spoken: language.Language, macro: Macro, *arguments: Hashable) -> str:
    return macro(*arguments)


def filled(form: str, values: Mapping[str, str | int]) -> Markup:
    """Put values into the `{name}` gaps of a cached macro's answer."""
    safe = {
        name: html.escape(value) if type(value) is str and _UNSAFE.search(value) else value
        for name, value in values.items()
    }
    return Markup(str.format_map(form, safe))


@lru_cache(maxsize=4096)
def unbroken(sentence: str) -> Markup:
    """Keep each sum in a sentence on one line."""
    return Markup(SUM.sub(r'<b class="sum">\g<0></b>', str(escape(sentence))))


def under(link: str, page: str) -> str:
    """The address of a page under a link, with the same query."""
    path, mark, query = link.partition("?")
    return f"{path}/{page}{mark}{query}"


def as_text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def download(name: str, text: str, kind: str = "text/plain") -> Response:
    return Response(
        text, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


def spreadsheet(name: str, rows: Iterable[Iterable[object]]) -> Response:
    """A CSV file. Without the byte order mark, Excel would garble all but English."""
    text = StringIO()
    csv.writer(text).writerows(rows)
    return download(name, "\ufeff" + text.getvalue(), "text/csv")


def wants_fragment() -> bool:
    return "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers
