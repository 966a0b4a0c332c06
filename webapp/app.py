"""The app factory. It only wires things together."""

from collections.abc import Iterable

from flask import Flask

from webapp import (
    classes,
    desk,
    export,
    groups,
    home,
    lessons,
    odds,
    pictures,
    playing,
    practice,
    races,
    rounds,
    tables,
    watching,
)
from webapp.games import PRESENTERS
from webapp.games.presenter import Presenter
from webapp.web import (
    compression,
    errors,
    language,
    network,
    own_pages,
    rendering,
    rooms,
    security,
    upgrades,
)
from webapp.web.proxies import behind_proxies
from webapp.web.settings import Settings
from webapp.web.sharing import absolute
from webapp.web.site import Site
from webapp.web.static_files import StaticFiles
from webapp.web.stray_marks import ForgivingLinks
from webapp.web.visitors import new_token

_PLUMBING = (compression, language, own_pages, security, errors, upgrades, network, rooms)
_ACTIVITIES = (home, watching, playing, practice, lessons, classes, groups, desk, odds)


def create_app(settings: Settings, presenters: Iterable[Presenter] = PRESENTERS) -> Flask:
    app = rendering.new_app()
    app.config.update(MAX_CONTENT_LENGTH=64 * 1024)
    app.extensions["site"] = Site(settings)
    app.jinja_env.globals.update(absolute=absolute, new_token=new_token)
    tables.init_app(app, presenters)
    with app.app_context():
        for part in (*_PLUMBING, rounds, races, pictures, export, *_ACTIVITIES):
            part.init_app(app)
    app.wsgi_app = ForgivingLinks(app.wsgi_app)  # type: ignore[method-assign]
    app.wsgi_app = behind_proxies(app.wsgi_app, settings)  # type: ignore[method-assign, assignment]
    app.wsgi_app = StaticFiles(app.wsgi_app)  # type: ignore[method-assign]
    return app
