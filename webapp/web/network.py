"""Letting other devices join, and shutting them out again, with no restart."""

from urllib.parse import quote, urlsplit

from flask import Blueprint, Flask, abort, redirect, request
from werkzeug import Response

from webapp.web.addresses import is_loopback, url_of
from webapp.web.language import _
from webapp.web.proxies import seems_to_be_here, visitors_origin
from webapp.web.site import site

blueprint = Blueprint("network", __name__)

_THIS_COMPUTER, _EVERYONE = "127.0.0.1", "0.0.0.0"


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.globals.update(
        is_offered_the_switch=is_offered_the_switch, is_at_the_server=is_at_the_server
    )


def is_at_the_server() -> bool:
    """Say whether a browser calls the site localhost, as only the one beside the server does."""
    return is_loopback(urlsplit(visitors_origin()).hostname or "")


def is_offered_the_switch() -> bool:
    settings = site().settings
    is_switchable = site().listen_on and settings.host in (_THIS_COMPUTER, "localhost", _EVERYONE)
    is_proxied = settings.behind_proxy or settings.public_url
    return bool(is_switchable) and not is_proxied and seems_to_be_here()


def may_switch_network() -> bool:
    return is_offered_the_switch() and site().side_door.has_admitted(request)


def is_shut() -> bool:
    """Say whether no other device can reach the server, as far as this request can tell."""
    settings = site().settings
    is_proxied = settings.public_url or settings.behind_proxy or not seems_to_be_here()
    return is_loopback(settings.host) and not is_proxied


def let_others_in(is_open: bool) -> bool:
    """Open the server to its network, or shut it. Say whether that could be done."""
    wanted, listen_on = _EVERYONE if is_open else _THIS_COMPUTER, site().listen_on
    if listen_on and site().settings.host != wanted:
        listen_on(wanted)
        site().was_opened_by_button = not is_shut()
        for tell in site().network_watchers:
            tell()
    return site().settings.host == wanted


@blueprint.get("/network/side-door")
def knock() -> Response:
    """Send a page on to the side door, whose port changes with each start."""
    port = site().side_door.port if is_offered_the_switch() else None
    return redirect(url_of(urlsplit(request.host_url).hostname or "", port or abort(404)))


@blueprint.post("/network")
def switch() -> Response:
    if not may_switch_network():
        abort(
            403,
            _(
                "Only a browser on the server’s own computer can do that, and it must allow "
                "cookies. Or start the server again with --lan."
            ),
        )
    if not let_others_in(request.args.get("open") == "1"):
        abort(409, _("This computer would not allow that. Another program may be using the port."))
    return redirect("/" + quote(request.args.get("back", ""), safe="/?&=%+").lstrip("/"), 303)
