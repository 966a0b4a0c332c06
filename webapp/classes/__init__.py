"""A live class: its code, the table that it shares, and the streams that carry it."""

from flask import Flask

from webapp.classes import downloads, opening, results, seats, student, teacher  # noqa: F401
from webapp.classes.access import blueprint, taught_classes, wrong_codes
from webapp.classes.rooms import rooms
from webapp.store import classes
from webapp.web.site import site


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.filters.update(seat_name=results.seat_name)
    app.jinja_env.globals.update(taught_classes=taught_classes)
    site().clean_ups += [classes.delete_idle, wrong_codes().expire]
    site().figures["followers"] = lambda: rooms().followers
