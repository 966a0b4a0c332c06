"""A round on a table, and the one way of answering it, alone or in a class."""

from flask import Flask

from webapp.rounds.days import round_name
from webapp.rounds.words import progress, round_title


def init_app(app: Flask) -> None:
    app.jinja_env.filters.update(round_name=round_name)
    app.jinja_env.globals.update(round_title=round_title, puzzles_so_far=progress)
