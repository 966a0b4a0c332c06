"""Watching a deal or a lesson."""

from flask import Flask

from webapp.watching.views import blueprint


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
