"""A table as a picture, with no font and no language. The drawing libraries load on first use."""

from flask import Flask

from webapp.pictures.views import blueprint


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
