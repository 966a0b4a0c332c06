"""Letting other devices join, and shutting them out again, with no restart."""

from urllib.parse import quote

from flask import Blueprint, Flask, abort, redirect, request
from werkzeug import Response

from webapp.web.addresses import is_loopback
from webapp.web.language import _
from webapp.web.proxies import is_on_this_computer
from webapp.web.site import site

blueprint = Blueprint("network", __name__)

_THIS_COMPUTER, _EVERYONE = "127.0.0.1", "0.0.0.0"


def init_app(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.globals.update(may_switch_network=may_switch_network)


def may_switch_network() -> bool:
    settings = site().settings
    is_switchable = site().listen_on and settings.host in (_THIS_COMPUTER, "localhost", _EVERYONE)
    is_proxied = settings.behind_proxy or settings.public_url
    return bool(is_switchable) and not is_proxied and is_on_this_computer()


def is_shut() -> bool:
    """Say whether no other device can reach the server, as far as this request can tell."""
    settings = site().settings
    is_proxied = settings.public_url or settings.behind_proxy or not is_on_this_computer()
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


@blueprint.post("/network")
def switch() -> Response:
    if not may_switch_network():
        abort(403, _("Only a browser on the server’s own computer can do that."))
    if not let_others_in(request.args.get("open") == "1"):
        abort(409, _("This computer would not allow that. Another program may be using the port."))
    return redirect("/" + quote(request.args.get("back", ""), safe="/?&=%+").lstrip("/"), 303)
