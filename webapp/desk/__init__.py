"""The judge desk, and a table's downloads."""

from flask import Flask

from webapp.desk.pastes import kept_pastes
from webapp.desk.views import blueprint
from webapp.web.site import site


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
    site().clean_ups.append(kept_pastes().expire)
