"""Remembering which route an address has, since every step of a game asks for the same one."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

from flask import Flask
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Map, MapAdapter, Rule


class _RememberingMap(Map):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.route_of = lru_cache(maxsize=2_000)(self._route_of)

    def _route_of(self, method: str, path: str) -> tuple[Rule, Any] | None:
        with suppress(HTTPException):
            return self.bind("").match(path, method, return_rule=True)
        return None

    def bind_to_environ(self, *arguments: Any, **options: Any) -> MapAdapter:
        adapter = super().bind_to_environ(*arguments, **options)
        adapter.__class__ = _RememberingAdapter
        return adapter


class _RememberingAdapter(MapAdapter):
    def match(self, *arguments: Any, **options: Any) -> Any:
        # This is how Flask asks about the request itself.
        if not arguments and options == {"return_rule": True}:
            routes = cast(_RememberingMap, self.map)
            if found := routes.route_of(self.default_method, self.path_info):
                return found[0], dict(found[1])
        return super().match(*arguments, **options)


class App(Flask):
    url_map_class = _RememberingMap

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook here is a coroutine, so none need be inspected at every request."""
        return func
