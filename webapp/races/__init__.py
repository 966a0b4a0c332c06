"""Several people's ordinary games, side by side and live, for friends or for a class."""

from flask import Flask

from webapp.races.news import moves
from webapp.web.site import site


def init_app(_app: Flask) -> None:
    site().ticks.append(moves().pass_on)
