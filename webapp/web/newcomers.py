"""A full server asks newcomers to wait, so that classes and games in progress do not slow."""

import random
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from flask import Response, make_response, render_template

from webapp.web import language
from webapp.web.rendering import wants_fragment
from webapp.web.security import allow_framing
from webapp.web.site import per_app, site

P = ParamSpec("P")
T = TypeVar("T")

#: Waits differ, so that a crowd does not come back in the same instant.
_SECONDS_TO_WAIT = range(5, 16)
#: Each language's page is drawn once, since a whole crowd keeps asking for it.
_pages = per_app(dict[str, str])


def waits_when_full(view: Callable[P, T]) -> Callable[P, T | Response]:
    """Mark a view that opens a new table. A page that is already open still gets its steps."""

    @wraps(view)
    def guarded(*arguments: P.args, **options: P.kwargs) -> T | Response:
        if not wants_fragment() and site().load.is_full():
            return _waiting_page()
        return view(*arguments, **options)

    return guarded


def _waiting_page() -> Response:
    # It may stand in for an embed, and has nothing to press.
    allow_framing()
    seconds = str(random.choice(_SECONDS_TO_WAIT))
    headers = {"Retry-After": seconds, "Refresh": seconds}
    if (tag := language.current.get().tag) not in _pages():
        _pages()[tag] = render_template("web/full.html")
    return make_response(_pages()[tag], 503, headers)
