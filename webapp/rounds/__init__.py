"""A round on a table, and the one way of answering it, alone or in a class."""

from flask import Flask

from webapp.rounds.days import round_name, round_number_of, weekday_of
from webapp.rounds.words import puzzles_so_far, round_title


def init_app(app: Flask) -> None:
    app.jinja_env.filters.update(
        round_name=round_name, day_number=round_number_of, weekday=weekday_of
    )
    app.jinja_env.globals.update(round_title=round_title, puzzles_so_far=puzzles_so_far)
