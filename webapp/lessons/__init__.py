"""Putting a lesson of one's own together."""

from flask import Flask

from webapp.lessons.draft import latest_drafts
from webapp.lessons.views import blueprint
from webapp.store import drafts
from webapp.web.site import site


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.add_template_global(latest_drafts)
    site().clean_ups.append(drafts.delete_idle)
