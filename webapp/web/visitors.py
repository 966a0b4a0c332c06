"""Telling one browser from another, with no account: a random cookie, stored only as a hash.

A browser that blocks cookies is known by its page's ticket instead, for as long as it stays there.
"""

import hashlib
import re
import secrets

from flask import Response, abort, after_this_request, request

from simulation import limits
from simulation.messages import InputError, thousands
from webapp.store.database import SECONDS_PER_DAY
from webapp.web.language import _
from webapp.web.site import site

COOKIE = "visitor"
TOKEN = re.compile("[0-9a-f]{32}")


def new_token() -> str:
    return secrets.token_hex(16)


def digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]


def address() -> str:
    return request.remote_addr or ""


def own_cookie() -> str | None:
    token = request.cookies.get(COOKIE, "")
    return token if TOKEN.fullmatch(token) else None


def ticket() -> str:
    """The random id that a page carries, so that its first request is harmless to repeat."""
    token = request.form.get("ticket", "")
    if not TOKEN.fullmatch(token):
        raise InputError("This page is out of date. Reload it and try again.")
    return token


def _token() -> str | None:
    """Give the browser's cookie, or else the one that its page's ticket is to become."""
    sent = request.headers.get("X-Ticket", "")
    return own_cookie() or (digest("cookie", sent) if TOKEN.fullmatch(sent) else None)


def known_visitor() -> str | None:
    return (token := _token()) and digest(token)


def visitor() -> str:
    """Who is asking. A browser without a cookie gets one, made from its page's ticket if any."""
    token = _token() or (digest("cookie", ticket()) if "ticket" in request.form else new_token())
    if not own_cookie():
        set_cookie(COOKIE, token)
    return digest(token)


def renew_cookie() -> None:
    """Keep the cookie for as long as the newest game or class that it owns."""
    if token := own_cookie():
        set_cookie(COOKIE, token)


def set_cookie(name: str, value: str) -> None:
    """Set a cookie, unless the page says that an earlier one should have come back by now."""
    if "cookie_is_due" in request.form and not request.cookies:
        abort(
            403,
            _(
                "That needs a cookie, and this browser has sent none. Allow cookies for this "
                "site, and try again. You can watch, play and practise without them."
            ),
        )
    secure = request.is_secure or (site().settings.public_url or "").startswith("https:")

    @after_this_request
    def add(response: Response) -> Response:
        age = max(limits.GAME_IDLE_DAYS, limits.CLASS_IDLE_DAYS) * SECONDS_PER_DAY
        response.set_cookie(name, value, age, httponly=True, samesite="Lax", secure=secure)
        return response


def may_start_game() -> bool:
    """Count one more new game or class against this address, unless it has had its share."""
    if site().new_games.reached(address()):
        return False
    site().new_games.count(address())
    renew_cookie()
    return True


def count_new_game() -> None:
    if not may_start_game():
        limit = thousands(limits.NEW_GAMES_PER_MINUTE)
        abort(
            429,
            _("One address may start %(limit)s games a minute. Try again shortly.", limit=limit),
        )
