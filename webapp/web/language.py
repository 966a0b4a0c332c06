"""The visitor's language, through gettext.

It is looked up once for a request and held in a context variable. Flask-Babel looks it up again for
every message, which took a sixth of a step's time.
"""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from flask import Flask, request
from werkzeug.http import parse_accept_header

from simulation.messages import Message

CATALOGUES = Path(__file__).parents[1] / "translations"
COOKIE = "language"


@dataclass(frozen=True, eq=False)
class Language:
    tag: str  #: as in HTML, such as "zh-Hans"
    catalogue: gettext.NullTranslations

    @property
    def short_tag(self) -> str:
        return self.tag.split("-")[0]

    @property
    def name(self) -> str:
        with speaking(self):
            return _("English")


ENGLISH = Language("en", gettext.NullTranslations())
LANGUAGES = {"en": ENGLISH} | {
    name.replace("_", "-"): Language(
        name.replace("_", "-"),
        gettext.translation("messages", CATALOGUES, [name]),
    )
    for name in sorted(path.parts[-3] for path in CATALOGUES.glob("*/LC_MESSAGES/messages.mo"))
}

current: ContextVar[Language] = ContextVar("language", default=ENGLISH)


def init_app(app: Flask) -> None:
    app.before_request(choose_language)
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        lambda text: current.get().catalogue.gettext(text),
        lambda one, many, count: current.get().catalogue.ngettext(one, many, count),
        newstyle=True,
    )
    app.jinja_env.globals.update(language=current.get, languages=LANGUAGES.values())
    app.jinja_env.filters.update(translated=translated)


def choose_language() -> None:
    """The one chosen with the switch, or else the browser's favourite among ours."""
    chosen = LANGUAGES.get(request.cookies.get(COOKIE, ""))
    current.set(chosen or favourite(request.headers.get("Accept-Language", "")))


@lru_cache
def favourite(accept_language: str) -> Language:
    for tag, quality in parse_accept_header(accept_language):
        for language in LANGUAGES.values():
            if quality and language.short_tag == tag.lower().split("-")[0]:
                return language
    return ENGLISH


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = current.set(language)
    try:
        yield
    finally:
        current.reset(token)


def _(template: str, **values: object) -> str:
    return current.get().catalogue.gettext(template) % values


def translated(message: Message) -> str:
    values = {
        name: translated(one) if isinstance(one, Message) else one
        for name, one in message.values.items()
    }
    return _(message.template, **values)
