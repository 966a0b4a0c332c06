"""The app factory. It only wires things together."""

from collections.abc import Iterable

from flask import Flask
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp import errors, language, rendering, security
from webapp.games import PRESENTERS
from webapp.games.presenter import Presenter
from webapp.played import game_address
from webapp.settings import Settings
from webapp.site import Site
from webapp.views import desk, exports, finder, follow, home, odds, play, teach, watch
from webapp.visitors import taught_classes

VIEWS = (home, watch, play, teach, follow, desk, exports, odds, finder)


def create_app(settings: Settings, presenters: Iterable[Presenter] = PRESENTERS) -> Flask:
    app = Flask("webapp", template_folder=rendering.ASSETS / "templates", static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=64 * 1024)
    # For a fragment, the default level takes twice as long to save a few dozen bytes.
    app.config.update(COMPRESS_LEVEL=1)
    app.extensions["site"] = site = Site(settings, presenters)

    Compress(app)
    for part in (rendering, language, security, errors):
        part.init_app(app)
    app.jinja_env.globals.update(presenters=site.presenters.values(), taught_classes=taught_classes)
    app.jinja_env.filters.update(address=game_address)
    for view in VIEWS:
        app.register_blueprint(view.blueprint)
    if settings.behind_proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_host=1)  # type: ignore[method-assign]
    return app
