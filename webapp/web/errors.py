"""Every failure becomes a page that names the cause and offers a way on."""

import logging

from flask import Flask, Response, make_response, render_template, request
from werkzeug.exceptions import BadRequestKeyError, HTTPException

from simulation.messages import InputError
from webapp.store.database import StoreError
from webapp.web.language import _, translated
from webapp.web.rendering import wants_fragment
from webapp.web.workers import BusyError

log = logging.getLogger(__name__)

#: These troubles outlast the press that met them, so their notices stay until they are closed.
_LASTING = (403, 429, 503)


def init_app(app: Flask) -> None:
    app.register_error_handler(InputError, lambda error: problem(*refusal(error)))
    app.register_error_handler(StoreError, cannot_save)
    app.register_error_handler(HTTPException, refused)


def refusal(error: InputError) -> tuple[int, str]:
    """Give the status and the words for a request that was turned down."""
    return 429 if isinstance(error, BusyError) else 400, translated(error.message)


def cannot_save(error: StoreError) -> Response:
    return problem(503, _("The server cannot save anything just now. Deals can still be watched."))


def refused(error: HTTPException) -> Response:
    status = error.code or 500
    is_ours = error.description != type(error).description
    if error.description and is_ours and not isinstance(error, BadRequestKeyError):
        return problem(status, error.description)
    if status == 404:
        return problem(status, _("There is no page at this address."))
    if status >= 500:
        return problem(status, _("Something went wrong on the server."))
    return problem(status, _("The server could not use that request."))


def problem(status: int, message: str) -> Response:
    # The route and not the path, which may hold a class's code or its teacher's key.
    log.info("%d for %s %s", status, request.method, request.url_rule or "an unknown address")
    if wants_fragment():
        notice = render_template("web/notice.html", message=message, stays=status in _LASTING)
        return make_response(notice, status, {"HX-Retarget": "#notice", "HX-Reswap": "innerHTML"})
    return make_response(render_template("web/error.html", message=message, status=status), status)
