"""A live class: its code, its list, the table that it shares, and the streams that carry it."""

from flask import Flask

from webapp.classes import (  # noqa: F401
    class_list,
    downloads,
    listening,
    opening,
    playing,
    private_link,
    results,
    seats,
    sharing,
    student,
    teacher,
)
from webapp.classes.access import blueprint, class_name, own_label, taught_classes, wrong_codes
from webapp.classes.progress import seat_name
from webapp.classes.screens import teachers_table
from webapp.races.news import on_moves
from webapp.rounds.days import date_name
from webapp.store import classes, teachers
from webapp.store.seats import has_list
from webapp.tables.links import table_at
from webapp.web.site import site


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.filters.update(seat_name=seat_name, class_name=class_name, date_name=date_name)
    app.jinja_env.globals.update(
        taught_classes=taught_classes,
        class_has_list=has_list,
        own_label=own_label,
        table_at=table_at,
        teachers_table=teachers_table,
        private_link=private_link.private_link,
    )
    site().clean_ups += [classes.delete_idle, teachers.delete_idle, wrong_codes().expire]
    on_moves(playing.tell_teachers)
    site().network_watchers.append(opening.note_guests)
