"""What templates and static files need from the app."""

import re
from collections.abc import Callable, Iterable, MutableMapping
from pathlib import Path
from typing import Any, NamedTuple

from flask import Flask, Response, render_template, request
from flask.templating import Environment
from markupsafe import Markup, escape

from simulation import fast_extra, limits
from simulation.messages import thousands
from webapp.web.spreadsheets import csv_of
from webapp.web.static_files import StaticFiles

PACKAGE = Path(__file__).parents[1]
#: A wheel holds the templates and static files inside the package, and a checkout beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

#: It starts only where a word does, and gives nothing back, so that it takes linear time.
SUM = re.compile(r"\b\w++(?: \+ \w++)+(?: = [0-9]+)?", re.ASCII)

Macro = Callable[..., str]


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja goes through these at every import, and a dict is far quicker than its ChainMap.
        return dict(super().make_globals(d))


class Screen(NamedTuple):
    template: str
    values: dict[str, object]

    def html(self) -> str:
        return render_template(self.template, **self.values)


def init_app(app: Flask) -> None:
    app.jinja_environment = Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(thousands=thousands, unbroken=unbroken, under=under)
    static = StaticFiles(app.wsgi_app, ASSETS / "static")
    app.wsgi_app = static  # type: ignore[method-assign]
    app.jinja_env.globals.update(static=static.url, fast_extra=fast_extra, limits=limits)


def unbroken(sentence: str) -> Markup:
    """Keep each sum in a sentence on one line."""
    return Markup(SUM.sub(r'<b class="sum">\g<0></b>', str(escape(sentence))))


def under(link: str, page: str) -> str:
    """The address of a page under a link, with the same query."""
    path, mark, query = link.partition("?")
    return f"{path}/{page}{mark}{query}"


def as_text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def download(name: str, text: str | bytes, kind: str = "text/plain") -> Response:
    return Response(
        text, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


def spreadsheet(name: str, rows: Iterable[Iterable[object]]) -> Response:
    return download(name, csv_of(rows), "text/csv")


def fragment(html: str, address: str = "") -> Response:
    """A step, and the address that the page should now show, if another."""
    return Response(html, headers={"HX-Replace-Url": address} if address else {})


def wants_fragment() -> bool:
    return "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers
