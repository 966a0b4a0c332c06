"""The web app and the command line. Importing this package loads neither."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask


def create_app() -> "Flask":
    """Make the app for `gunicorn -k gevent 'webapp:create_app()'`, set by the environment."""
    from webapp.hosted import hosted_app

    return hosted_app()
