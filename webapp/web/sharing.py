"""Links made ready to hand to other people."""

import sys
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from flask import g, request
from markupsafe import Markup

from webapp.web.addresses import EVERY_INTERFACE, is_loopback, listening_urls
from webapp.web.proxies import visitors_origin
from webapp.web.settings import Settings
from webapp.web.site import site
from webapp.web.visitors import set_cookie

#: Past this length a QR code is too fine for a phone to read off a screen.
LONGEST_QR_LINK = 600
_PICKED_COOKIE = "address"


@dataclass(frozen=True)
class SharedLink:
    url: str
    reachable: bool  #: from other devices
    loopback_only: bool = True  #: whether the server listens on its own computer alone

    @property
    def how_to_open_up(self) -> str:
        return "run.cmd --lan" if sys.platform == "win32" else "./run --lan"

    @property
    def how_to_tunnel(self) -> str:
        address = urlsplit(self.url)
        here = f"127.0.0.1:{address.port or 80}" if self.reachable else address.netloc
        return f"cloudflared tunnel --url http://{here}"

    @property
    def is_local(self) -> bool:
        """Whether it goes no further than the room's own network."""
        with suppress(ValueError):
            return not ip_address(urlsplit(self.url).hostname or "").is_global
        return not self.reachable

    @property
    def qr_code(self) -> Markup | None:
        if not self.reachable or len(self.url) > LONGEST_QR_LINK:
            return None
        code = segno.make(self.url, micro=False)
        return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


def urls_to_pick_from(settings: Settings) -> list[str]:
    """A VPN or a virtual machine gives a computer several, and only a person can tell which."""
    return [] if settings.public_url or settings.behind_proxy else listening_urls(settings)


def pick_url(url: str) -> None:
    """Use one of those in this browser's shared links, from this request on."""
    if url in urls_to_pick_from(site().settings):
        g.picked_url = url
        set_cookie(_PICKED_COOKIE, url)


def _picked_url(settings: Settings) -> str | None:
    url = g.get("picked_url") or request.cookies.get(_PICKED_COOKIE)
    return url if url and url in urls_to_pick_from(settings) else None


def absolute(path: str) -> str:
    """Write a link for whoever is asking, such as a chat's server fetching a preview."""
    return (site().settings.public_url or visitors_origin()) + path


def shared(path: str) -> SharedLink:
    """Write a link for other people, with the best address that is known for them."""
    settings, origin = site().settings, visitors_origin()
    host = urlsplit(origin).hostname or ""
    base = settings.public_url or _picked_url(settings)
    if not (base or is_loopback(host) or host in EVERY_INTERFACE):
        base = origin
    # Through a container's port, our own addresses are of no use to anyone.
    if not base and is_loopback(request.remote_addr or ""):
        base = next(iter(listening_urls(settings)), None)
    return SharedLink((base or origin) + path, bool(base), is_loopback(settings.host))
