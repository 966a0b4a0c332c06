"""A link copied out of a message brings marks from the sentence around it. They are dropped."""

import re
from collections.abc import Iterable
from urllib.parse import quote, unquote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_MARKS = ".,;:!?)]}>'\"*_`|/\\ \xa0\u200b…”’»。，、；：！？）】》」』"  # noqa: RUF001
_PARTS = ("PATH_INFO", "QUERY_STRING")
_SPELLINGS = {spelling for mark in _MARKS for spelling in (mark, quote(mark, safe=""))}
_MOST_MARKS = 8
_LONGEST_END = _MOST_MARKS * max(map(len, _SPELLINGS))
_AT_THE_END = re.compile(
    f"(?:{'|'.join(map(re.escape, sorted(_SPELLINGS)))}){{1,{_MOST_MARKS}}}\\Z", re.IGNORECASE
)
#: Brackets that open inside a link were typed there, as into a form.
_OPENER = re.compile(r"[(\[{<]|%(?:28|5B|7B|3C)", re.IGNORECASE)
_ESCAPED_AMPERSAND = re.compile(r"&(?:amp(?:;|%3B))+", re.IGNORECASE)


#: After a link's last letter or digit: words in another script, or a mark and then a word.
_RUN_ON = re.compile(
    rf"(?<=[0-9A-Za-z])(?:[{re.escape(_MARKS)}—–（【《“～]{{0,{_MOST_MARKS}}}[\u2e80-\ud7ff\U0001f000-\U0001faff]"  # noqa: RUF001
    r"|(?:[,;:!)\]\"，。；：！？）（…—–”]{1,3} ?[A-Za-z]|\)?\.{1,3} ?[A-Z])[a-z'’ ])"  # noqa: RUF001
)


def without_stray_marks(path: str, query: str) -> tuple[str, str]:
    return _trimmed(path) or "/", _trimmed(_ESCAPED_AMPERSAND.sub("&", query))


def without_run_on(path: str, query: str) -> tuple[str, str]:
    """Cut a link where a sentence runs straight on from it. The path is already unescaped."""
    if words := _RUN_ON.search(path):
        return path[: words.start()], ""
    parts = _ESCAPED_AMPERSAND.sub("&", query).split("&")
    for at, part in enumerate(map(unquote, parts)):
        # A list of cards has marks and letters of its own.
        if not part.startswith("cards=") and (words := _RUN_ON.search(part)):
            return path, "&".join(
                [*parts[:at], quote(part[: words.start()], safe="=+", errors="replace")]
            )
    return path, query


def _trimmed(part: str) -> str:
    marks = _AT_THE_END.search(part, len(part) - _LONGEST_END)
    return part[: marks.start()] if marks and not _OPENER.search(part) else part


def _text(from_wsgi: str) -> str:
    return from_wsgi.encode("latin-1").decode(errors="surrogateescape")


def _as_wsgi(text: str) -> str:
    return text.encode(errors="surrogateescape").decode("latin-1")


class ForgivingLinks:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            path, query = (_text(environ.get(part, "")) for part in _PARTS)
            # What was typed into one of our own forms is in no sentence.
            if f"//{environ.get('HTTP_HOST')}/" not in environ.get("HTTP_REFERER", ""):
                path, query = without_run_on(path, query)
            environ.update(
                zip(_PARTS, map(_as_wsgi, without_stray_marks(path, query)), strict=True)
            )
        return self._app(environ, start_response)
