"""Surveys and the deal finder."""

from flask import Flask

from webapp.odds.views import blueprint


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
