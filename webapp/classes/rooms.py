"""Telling a class's screens what has changed, as server-sent events.

Each class has a room for its students and another for its teacher's tabs.
A room holds only the latest event. A follower who is slow skips to it, so nothing queues up.
"""

import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from flask import Response
from gevent.event import Event

from webapp.web import language
from webapp.web.compression import takes_gzip
from webapp.web.language import Language
from webapp.web.site import per_app
from webapp.web.visitors import new_token

#: Often enough for a proxy to keep the stream open, and for both ends to notice that it died.
HEARTBEAT_SECONDS = 10
GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"


class Frame:
    """One event, made once and sent to many."""

    def __init__(self, **fields: object) -> None:
        self.stamp = fields.get("stamp")
        self.json = json.dumps(fields, ensure_ascii=False)
        self.plain = f"data: {self.json}\n\n".encode()

    @cached_property
    def deflated(self) -> bytes:
        # Blocks that refer to nothing before them can follow anything in any gzip stream.
        compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return compressor.compress(self.plain) + compressor.flush(zlib.Z_SYNC_FLUSH)


HEARTBEAT, ENDED = Frame(), Frame(has_ended=True)


class Room:
    def __init__(self) -> None:
        self.streams: Counter[str] = Counter()  #: how many each browser has open
        self.frames: dict[Language, Frame] = {}
        self.changed = Event()
        self.news = new_token()  #: changes with whatever Results or the list may show

    def publish(self, render: Callable[[Language], Frame]) -> None:
        self.frames = {language: render(language) for language in list(self.frames)}
        changed, self.changed = self.changed, Event()
        changed.set()

    def follow(self, language: Language) -> Iterator[Frame]:
        sent = None
        while sent is not ENDED:
            if self.frames[language] is not sent:
                yield (sent := self.frames[language])
            elif not self.changed.wait(HEARTBEAT_SECONDS):
                yield HEARTBEAT


class Rooms:
    """The classes that somebody is following."""

    def __init__(self) -> None:
        self.by_code: dict[str, Room] = {}
        self.followers = 0

    def tell_teacher(self, code: str, is_news: bool = False) -> None:
        if room := self.by_code.get(teachers_room(code)):
            room.news = new_token() if is_news else room.news
            room.publish(lambda _language: teachers_frame(room.news))

    def present(self, code: str) -> int:
        return len(self.by_code[code].streams) if code in self.by_code else 0

    def frame(self, code: str, language: Language) -> Frame | None:
        return self.by_code[code].frames.get(language) if code in self.by_code else None

    def enter(self, code: str, student: str) -> Room:
        room = self.by_code.setdefault(code, Room())
        room.streams[student] += 1
        self.followers += 1
        return room

    def leave(self, code: str, student: str) -> None:
        streams = self.by_code[code].streams
        streams[student] -= 1
        self.followers -= 1
        if not streams[student]:
            del streams[student]
        if not streams:
            del self.by_code[code]

    def publish(self, code: str, render: Callable[[Language], Frame]) -> None:
        if room := self.by_code.get(code):
            room.publish(render)


rooms = per_app(Rooms)


def teachers_room(code: str) -> str:
    return f"{code} teacher"


def teachers_frame(news: str) -> Frame:
    """Make an event that only says to look again."""
    return Frame(stamp=new_token(), news=news)


def stream(code: str, listener: str, first: Frame, on_change: Callable[[], object]) -> Response:
    """Keep a listener in a room. `on_change` is called as he enters it, and as he leaves."""
    spoken, here = language.current.get(), rooms()
    room = here.enter(code, listener)
    room.frames.setdefault(spoken, first)
    on_change()
    gzip = takes_gzip()
    response = Response(_encoded(room.follow(spoken), gzip), mimetype="text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"
    if gzip:
        response.content_encoding = "gzip"
    response.call_on_close(partial(here.leave, code, listener))
    response.call_on_close(on_change)
    return response


def _encoded(frames: Iterator[Frame], gzip: bool) -> Iterator[bytes]:
    if gzip:
        yield GZIP_HEADER
    for frame in frames:
        yield frame.deflated if gzip else frame.plain
