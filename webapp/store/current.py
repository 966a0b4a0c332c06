"""The running app's database, which every other module here reads and writes."""

from typing import cast

from flask import current_app
from werkzeug.local import LocalProxy

from webapp.store.database import Database

db = cast(Database, LocalProxy(lambda: current_app.extensions["site"].database))
