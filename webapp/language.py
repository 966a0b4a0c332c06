"""Choosing the visitor's language."""

from flask import Flask
from flask_babel import Babel, gettext

from simulation.messages import Message


def init_app(app: Flask) -> None:
    Babel(app)


def translated(message: Message) -> str:
    return gettext(message.template) % message.values
