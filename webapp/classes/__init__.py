"""A live class: its code, its list, the table that it shares, and the streams that carry it."""

from flask import Flask

from webapp.classes import (  # noqa: F401
    class_list,
    downloads,
    listening,
    opening,
    playing,
    results,
    seats,
    student,
    teacher,
)
from webapp.classes.access import blueprint, class_name, own_label, taught_classes, wrong_codes
from webapp.classes.progress import seat_name
from webapp.races.news import on_moves
from webapp.rounds.days import date_name
from webapp.store import classes
from webapp.store.seats import has_list
from webapp.web.site import site


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.filters.update(seat_name=seat_name, class_name=class_name, date_name=date_name)
    app.jinja_env.globals.update(
        taught_classes=taught_classes, class_has_list=has_list, own_label=own_label
    )
    site().clean_ups += [classes.delete_idle, wrong_codes().expire]
    on_moves(playing.tell_teachers)
    site().network_watchers.append(opening.note_guests)
