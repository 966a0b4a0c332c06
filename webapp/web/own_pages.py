"""The guard against requests from other sites. Only our own pages may change anything."""

import logging
from urllib.parse import urlsplit

from flask import Blueprint, Flask, Response, abort, request

from webapp.web.language import _
from webapp.web.site import site
from webapp.web.visitors import digest, known_visitor, visitor

log = logging.getLogger(__name__)
blueprint = Blueprint("own_pages", __name__)

_PASS, _PASS_SECONDS = "own_page", 600


def init_app(app: Flask) -> None:
    app.before_request(_refuse_other_sites)
    app.register_blueprint(blueprint)


def _refuse_other_sites() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    # Browsers send Sec-Fetch-Site only over https or to localhost, and Origin everywhere.
    if relation := request.headers.get("Sec-Fetch-Site"):
        if relation not in ("same-origin", "none"):
            abort(403, _("That request came from another site, so nothing was changed."))
    elif "Origin" in request.headers and not _is_from_our_page(request.headers["Origin"]):
        log.warning(
            "A form's Origin was not this site's Host. If a proxy is in front of the server, "
            "have it pass on the Host header, or start the server with --public-url."
        )
        abort(
            403,
            _(
                "That request seems to come from another site, so nothing was changed. If it "
                "came from this one, allow cookies and scripts here. A proxy is also hiding the "
                "site’s address: have it pass on the Host header, or start the server with "
                "--public-url and that address."
            ),
        )


def _is_from_our_page(origin: str) -> bool:
    """A proxy may have changed Host, so there are two more ways to tell."""
    ours = (request.host, urlsplit(site().settings.public_url or "").netloc)
    if origin.partition("://")[2] in filter(None, ours):
        return True
    # A browser asks us before it lets another site's script add a header, and we never agree.
    if "HX-Request" in request.headers:
        return True
    owner = known_visitor()
    return owner is not None and request.cookies.get(_PASS) == digest(_PASS, origin, owner)


@blueprint.post("/before-a-form")
def vouch() -> Response:
    """Tell a page that the server is there, and give it a pass for the form that it is to send.

    A form can add no header, so the page's script comes here first. The pass holds for one
    address and one browser, and no other site can work it out.
    """
    response = Response(status=204)
    own_pass = digest(_PASS, request.headers.get("Origin", ""), visitor())
    response.set_cookie(_PASS, own_pass, _PASS_SECONDS, httponly=True, samesite="Strict")
    return response
