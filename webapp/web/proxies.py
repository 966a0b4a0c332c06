"""The address at which a visitor has reached us, where a proxy or a tunnel is in between."""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.web.addresses import is_loopback
from webapp.web.settings import ORIGIN, Settings

_PROXY_HEADERS = (
    "forwarded",
    "via",
    "x-forwarded-",
    "x-original-",
    "x-real-ip",
    "cf-",
    "tailscale-",
)


def behind_proxies(app: WSGIApplication, settings: Settings) -> WSGIApplication:
    """Believe a tunnel on this computer about our own address, but not about who is asking."""
    if settings.behind_proxy:
        return ProxyFix(app, x_host=1)
    tunnelled = ProxyFix(app, x_for=0, x_host=1)

    def either(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_local = is_loopback(environ.get("REMOTE_ADDR", ""))
        return (tunnelled if is_local else app)(environ, start_response)

    return either


def visitors_origin() -> str:
    """Give the scheme and host in the visitor's address bar. Our own pages know it best."""
    is_from_our_page = request.headers.get("Sec-Fetch-Site") == "same-origin"
    page = request.headers.get("HX-Current-URL") or (is_from_our_page and request.referrer) or ""
    found = ORIGIN.match(page)
    return found[0] if found else request.host_url.rstrip("/")


def seems_to_be_here() -> bool:
    """Say whether a request shows no sign of another computer. Only the side door can prove it."""
    if any(name.lower().startswith(_PROXY_HEADERS) for name in request.headers.keys()):  # noqa: SIM118
        return False
    hosts = (urlsplit(url).hostname or "" for url in (request.host_url, visitors_origin()))
    return all(map(is_loopback, (request.remote_addr or "", *hosts)))
