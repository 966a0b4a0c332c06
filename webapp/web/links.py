"""Links for code that is no view, and so may run with no request."""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import import_module
from typing import Any
from urllib.parse import quote_plus

from flask import Flask, has_request_context, url_for


@lru_cache(maxsize=4096)
def link_to(endpoint: str, **values: Any) -> str:
    """`url_for`, remembered, since a table makes the same links at every step."""
    if has_request_context():
        return url_for(endpoint, **values)
    with _app_with_only_routes().test_request_context():
        return url_for(endpoint, **values)


def link_under(path: str, page: str, query: Mapping[str, object]) -> str:
    """A table's address, or a page under it, with those parts of a query that are not empty."""
    # Step links are made several times in every step, and need no escaping.
    if query.keys() == {"step"}:
        return f"{path}{page}?step={query['step']}"
    parts = [f"{name}={_escaped(value)}" for name, value in query.items() if value != ""]
    return f"{path}{page}?{'&'.join(parts)}" if parts else path + page


@lru_cache(maxsize=1024, typed=True)
def _escaped(value: object) -> str:
    return quote_plus(str(value))


@cache
def _app_with_only_routes() -> Flask:
    app = Flask("webapp", static_folder=None)
    import_module("webapp.app").add_routes(app)
    return app
