"""Playing a whole game by hand."""

from flask import Flask

from simulation.playing.choices import MISSES_TO_LOSE
from simulation.playing.foresight import MOST_CARDS
from webapp.playing.views import blueprint
from webapp.store import games
from webapp.tables.scores import medal, medal_names, minutes_and_seconds, targets
from webapp.web.site import site


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.add_template_filter(minutes_and_seconds)
    app.jinja_env.globals.update(targets=targets, medal=medal, medal_names=medal_names)
    app.jinja_env.globals.update(card_limit=MOST_CARDS, misses_to_lose=MISSES_TO_LOSE)
    site().clean_ups.append(games.delete_idle)
