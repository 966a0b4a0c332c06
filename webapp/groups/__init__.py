"""A group of friends, who compare their daily games and race one another."""

from flask import Flask

from webapp.groups.access import own_groups
from webapp.groups.board import tell_groups
from webapp.groups.views import blueprint
from webapp.races.news import on_moves
from webapp.store import groups
from webapp.web.site import site


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.globals.update(own_groups=own_groups)
    on_moves(tell_groups)
    site().clean_ups.append(groups.delete_idle)
