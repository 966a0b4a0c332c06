"""Links made ready to hand to other people."""

from dataclasses import dataclass

import segno
from flask import request
from markupsafe import Markup

from webapp.web.addresses import is_loopback, reachable_url
from webapp.web.services import services

#: Past this length a QR code is too fine for a phone to read off a screen.
LONGEST_QR_LINK = 600


@dataclass(frozen=True)
class SharedLink:
    url: str
    reachable: bool  #: from other devices
    loopback_only: bool = True  #: whether the server listens on its own computer alone

    @property
    def qr_code(self) -> Markup | None:
        if not self.reachable or len(self.url) > LONGEST_QR_LINK:
            return None
        code = segno.make(self.url, micro=False)
        return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


def shared(path: str) -> SharedLink:
    settings = services().settings
    base = reachable_url(settings, request.host_url)
    url = (base or request.host_url.rstrip("/")) + path
    return SharedLink(url, reachable=bool(base), loopback_only=is_loopback(settings.host))
