"""Putting a lesson of one's own together."""

from flask import Flask

from webapp.lessons.views import blueprint
from webapp.store import drafts
from webapp.web.site import site


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
    site().clean_ups.append(drafts.delete_idle)
