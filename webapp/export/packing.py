"""The screens of a saved file. They differ little from one another, so gzip makes them small."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO

from flask import Flask, render_template
from markupsafe import Markup

from webapp import rounds, tables
from webapp.export.bundling import with_own_images
from webapp.games import PRESENTERS
from webapp.games.presenter import Presenter
from webapp.web import language, rendering


@contextmanager
def drawing_in(language_tag: str, presenters: Iterable[Presenter] = PRESENTERS) -> Iterator[None]:
    """Make the templates usable where there is no server: in a worker, or in a command."""
    _bare_app().extensions["presenters"] = {one.game.slug: one for one in presenters}
    with _bare_app().test_request_context(), language.speaking(language.LANGUAGES[language_tag]):
        yield


@cache
def _bare_app() -> Flask:
    app = rendering.new_app()
    language.init_app(app)
    tables.init_app(app, PRESENTERS)
    rounds.init_app(app)
    return app


def screen(template: str, **values: object) -> Markup:
    return Markup(with_own_images(render_template(template, **values)))


def packed(contents: Iterable[tuple[str, object]]) -> str:
    """Make a JSON object of some pairs. Each is zipped as it comes, as there may be thousands."""
    with gzip.GzipFile("", "w", 6, zipped := BytesIO(), mtime=0) as file:
        for at, pair in enumerate(contents):
            file.write("{}{}:{}".format("," if at else "{", *map(json.dumps, pair)).encode())
        file.write(b"}")
    return b64encode(zipped.getvalue()).decode()
