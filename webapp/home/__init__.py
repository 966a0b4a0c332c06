"""The home page, and the ways to choose a deal."""

from flask import Flask

from webapp.home.views import blueprint


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
