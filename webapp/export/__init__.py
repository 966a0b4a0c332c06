"""A deal, a lesson or a round as one HTML file, which needs no server."""

from flask import Flask

from webapp.export.views import blueprint


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
