"""A full server asks newcomers to wait, so that classes and games in progress do not slow."""

import logging
import random
from urllib.parse import quote

from cachetools.func import ttl_cache
from flask import abort, make_response, render_template, request

from webapp.web import language
from webapp.web.rendering import wants_fragment
from webapp.web.security import allow_framing
from webapp.web.site import per_app, site

log = logging.getLogger(__name__)

#: Waits differ, so that a crowd does not come back in the same instant.
_SECONDS_TO_WAIT = range(5, 16)
#: Each language's page is drawn once, since a whole crowd keeps asking for it.
_pages = per_app(dict[str, str])


def wait_if_full() -> None:
    """Call this before opening a new table. A page that is already open still gets its steps."""
    if wants_fragment() or not site().load.is_full():
        return
    _warn_the_host()
    # It may stand in for an embed, and has nothing to press.
    allow_framing()
    if (tag := language.current.get().tag) not in _pages():
        _pages()[tag] = render_template("web/full.html")
    seconds = random.choice(_SECONDS_TO_WAIT)
    # Without an address of its own, a refresh only scrolls to any #part of the present one.
    again = f"{seconds}; url=?{quote(request.query_string, safe='%&=+/')}"
    abort(make_response(_pages()[tag], 503, {"Retry-After": str(seconds), "Refresh": again}))


@ttl_cache(ttl=60)
def _warn_the_host() -> None:
    log.warning("The server is full, and is asking newcomers to wait.")
