"""Practice rounds, done alone."""

from flask import Flask

from webapp.practice.views import blueprint
from webapp.store import rounds
from webapp.web.site import site


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
    site().clean_ups.append(rounds.delete_idle)
