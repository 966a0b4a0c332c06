"""The app factory. It only wires things together."""

from collections.abc import Iterable

from flask import Flask
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp import errors, language, rendering, security
from webapp.games import PRESENTERS
from webapp.games.presenter import Presenter
from webapp.settings import Settings
from webapp.site import Site
from webapp.store.database import SECONDS_PER_DAY
from webapp.views import home, play, watch

VIEWS = (home, watch, play)


def create_app(settings: Settings, presenters: Iterable[Presenter] = PRESENTERS) -> Flask:
    app = Flask(
        "webapp",
        template_folder=rendering.ASSETS / "templates",
        static_folder=rendering.ASSETS / "static",
        static_url_path=rendering.static_url_path(),
    )
    app.config.update(MAX_CONTENT_LENGTH=64 * 1024, SEND_FILE_MAX_AGE_DEFAULT=365 * SECONDS_PER_DAY)
    # For a fragment, the default level takes twice as long to save a few dozen bytes.
    app.config.update(COMPRESS_LEVEL=2)
    app.extensions["site"] = site = Site(settings, presenters)

    Compress(app)
    for part in (rendering, language, security, errors):
        part.init_app(app)
    app.jinja_env.globals.update(presenters=site.presenters.values())
    for view in VIEWS:
        app.register_blueprint(view.blueprint)
    if settings.behind_proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_host=1)  # type: ignore[method-assign]
    return app
