"""Headers for every answer, and the guard against requests from other sites."""

from urllib.parse import urlsplit

from flask import Flask, Response, abort, g, request

from webapp.web.language import _
from webapp.web.site import site

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; object-src 'none'"
#: For an answer that is the same for everyone.
KEPT_FOR_A_DAY = {"Cache-Control": "public, max-age=86400"}


def init_app(app: Flask) -> None:
    app.before_request(refuse_other_sites)
    app.after_request(add_headers)


def refuse_other_sites() -> None:
    if request.method not in ("GET", "HEAD", "OPTIONS") and not is_from_this_site():
        abort(403, _("That request came from another site, so nothing was changed."))


def is_from_this_site() -> bool:
    # Browsers send Sec-Fetch-Site only over https or to localhost, and Origin everywhere.
    if relation := request.headers.get("Sec-Fetch-Site"):
        return relation in ("same-origin", "none")
    origin = request.headers.get("Origin")
    if origin is None:
        return True
    ours = (request.host, urlsplit(site().settings.public_url or "").netloc)
    return origin.partition("://")[2] in filter(None, ours)


def allow_framing() -> None:
    """Let other sites show the answer to this request in a frame."""
    g.may_be_framed = True


def add_headers(response: Response) -> Response:
    # Even "frame-ancestors *" would shut out a course page opened from a file.
    framing = "" if g.get("may_be_framed") else "; frame-ancestors 'none'"
    is_kept = "Cache-Control" in response.headers
    add = response.headers.add
    add("Content-Security-Policy", POLICY + framing)
    add("X-Content-Type-Options", "nosniff")
    add("Referrer-Policy", "same-origin")
    # One address gives a page or a fragment, and a stored fragment must never pass for a page.
    if not is_kept:
        add("Cache-Control", "no-store")
        add("Vary", "HX-Request")
    return response
