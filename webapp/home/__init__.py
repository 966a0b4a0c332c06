"""The home page, and the ways to choose a deal."""

from flask import Flask

from webapp.home.views import blueprint
from webapp.store import records
from webapp.web.site import site


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
    site().clean_ups.append(records.delete_idle)
