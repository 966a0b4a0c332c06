"""Links made ready to hand to other people."""

import sys
from dataclasses import dataclass

import segno
from flask import g, request
from markupsafe import Markup

from webapp.web.addresses import is_loopback, listening_urls, reachable_url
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
    """For whoever is asking, such as a chat's server fetching a preview."""
    return (site().settings.public_url or request.host_url.rstrip("/")) + path


def shared(path: str) -> SharedLink:
    settings = site().settings
    base = _picked_url(settings) or reachable_url(settings, request.host_url)
    url = (base or request.host_url.rstrip("/")) + path
    return SharedLink(url, reachable=bool(base), loopback_only=is_loopback(settings.host))
