"""A link copied out of a message brings marks from the sentence around it. They are dropped."""

import re
from collections.abc import Iterable
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_MARKS = ".,;:!?)]}>'\"*_`|/\\ \xa0\u200b…”’»。，、；：！？）】》」』"  # noqa: RUF001
#: A mark as it is, escaped, or as the bytes that WSGI gives.
_SPELLINGS = {
    spelling
    for mark in _MARKS
    for spelling in (mark, quote(mark, safe=""), mark.encode().decode("latin-1"))
}
_MOST_MARKS = 8
_LONGEST_END = _MOST_MARKS * max(map(len, _SPELLINGS))
_AT_THE_END = re.compile(
    f"(?:{'|'.join(map(re.escape, sorted(_SPELLINGS)))}){{1,{_MOST_MARKS}}}\\Z", re.IGNORECASE
)
#: Brackets that open inside a link were typed there, as into a form.
_OPENER = re.compile(r"[(\[{<]|%(?:28|5B|7B|3C)", re.IGNORECASE)
_ESCAPED_AMPERSAND = re.compile(r"&(?:amp(?:;|%3B))+", re.IGNORECASE)


def without_stray_marks(path: str, query: str) -> tuple[str, str]:
    return _trimmed(path) or "/", _trimmed(_ESCAPED_AMPERSAND.sub("&", query))


def _trimmed(part: str) -> str:
    marks = _AT_THE_END.search(part, len(part) - _LONGEST_END)
    return part[: marks.start()] if marks and not _OPENER.search(part) else part


class ForgivingLinks:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            environ["PATH_INFO"], environ["QUERY_STRING"] = without_stray_marks(
                environ["PATH_INFO"], environ.get("QUERY_STRING", "")
            )
        return self._app(environ, start_response)
