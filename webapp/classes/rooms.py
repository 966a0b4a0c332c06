"""Sending a class's table to its followers, as server-sent events.

A room holds only the latest event. A follower who is slow skips to it, so nothing queues up.
"""

import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property

from gevent.event import Event

from webapp.web.language import Language
from webapp.web.site import per_app

#: Often enough for a proxy to keep the stream open, and for both ends to notice that it died.
HEARTBEAT_SECONDS = 10
GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"


class Frame:
    """One event, made once and sent to many."""

    def __init__(self, **fields: object) -> None:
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


def encoded(frames: Iterator[Frame], gzip: bool) -> Iterator[bytes]:
    if gzip:
        yield GZIP_HEADER
    for frame in frames:
        yield frame.deflated if gzip else frame.plain
