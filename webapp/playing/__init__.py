"""Playing a whole game by hand."""

from flask import Flask

from webapp.playing.views import blueprint
from webapp.store import games
from webapp.tables.scores import minutes_and_seconds
from webapp.web.site import site


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.add_template_filter(minutes_and_seconds)
    site().clean_ups.append(games.delete_idle)
