"""The headers that every answer has."""

from base64 import b64encode
from hashlib import sha256

from flask import Flask, Response, g
from markupsafe import Markup

from webapp.web.rendering import ASSETS
from webapp.web.site import site

#: The one script that is inside the page, since it is for when the page's files do not come.
_RELOADER = (ASSETS / "static" / "web" / "reloader.js").read_text(encoding="utf-8")
_RELOADERS_HASH = b64encode(sha256(_RELOADER.encode()).digest()).decode()
_POLICY = (
    f"default-src 'self'; script-src 'self' 'sha256-{_RELOADERS_HASH}'; "
    "base-uri 'none'; form-action 'self'; object-src 'none'"
)
#: A page knocks at the side door by asking for an image. Its port changes with each start.
_TO_THE_SIDE_DOOR = "; img-src 'self' http://127.0.0.1:* http://localhost:*"
_NO_FRAMING = "; frame-ancestors 'none'"
_ALWAYS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}
#: Static files are answered before a request reaches the app.
STATIC_HEADERS = {"Content-Security-Policy": _POLICY + _NO_FRAMING} | _ALWAYS
#: For an answer that is the same for everyone.
KEPT_FOR_A_DAY = {"Cache-Control": "public, max-age=86400"}


def init_app(app: Flask) -> None:
    app.after_request(add_headers)
    app.jinja_env.globals.update(reloader=Markup(_RELOADER))


def allow_framing() -> None:
    """Let other sites show the answer to this request in a frame."""
    g.may_be_framed = True


def add_headers(response: Response) -> Response:
    # Even "frame-ancestors *" would shut out a course page opened from a file.
    framing = "" if g.get("may_be_framed") else _NO_FRAMING
    knocking = _TO_THE_SIDE_DOOR if site().side_door.port else ""
    is_kept = "Cache-Control" in response.headers
    add = response.headers.add
    add("Content-Security-Policy", _POLICY + knocking + framing)
    response.headers.extend(_ALWAYS)
    # One address gives a page or a fragment, and a stored fragment must never pass for a page.
    if not is_kept:
        add("Cache-Control", "no-store")
        add("Vary", "HX-Request")
    return response
