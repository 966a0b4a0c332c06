"""Links made ready to hand to other people."""

from dataclasses import dataclass

import segno
from flask import request
from markupsafe import Markup

from webapp.reach import is_loopback, reachable_url
from webapp.site import site

#: Past this length a QR code is too fine for a phone to read off a screen.
LONGEST_QR_LINK = 600


@dataclass(frozen=True)
class SharedLink:
    url: str
    reachable: bool  #: from other devices

    @property
    def loopback_only(self) -> bool:
        return is_loopback(site().settings.host)

    @property
    def qr_code(self) -> Markup | None:
        if not self.reachable or len(self.url) > LONGEST_QR_LINK:
            return None
        code = segno.make(self.url, micro=False)
        return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


def shared(path: str) -> SharedLink:
    base = reachable_url(site().settings, request.host_url)
    return SharedLink((base or request.host_url.rstrip("/")) + path, reachable=bool(base))
