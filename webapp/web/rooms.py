"""Telling the screens of a class or a group what has changed, as server-sent events.

A group has one room. A class has one for its students and another for its teacher's tabs.
A room holds only the latest event. A follower who is slow skips to it, so nothing queues up.
Where a proxy holds streams back, a page keeps asking for that event instead.
"""

import json
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from flask import Flask, Response, abort, request
from gevent.event import Event

from simulation.messages import thousands
from webapp.web import language
from webapp.web.compression import takes_gzip
from webapp.web.language import Language, _
from webapp.web.site import per_app, site
from webapp.web.visitors import digest, new_token, own_cookie

#: Often enough for a proxy to keep the stream open, and for both ends to notice that it died.
HEARTBEAT_SECONDS = 10
#: A page that keeps asking has gone, once it has not asked for this long.
ASKERS_SECONDS = 10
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
        self.askers: dict[str, float] = {}  #: when each browser with no stream last asked
        self.frames: dict[Language, Frame] = {}
        self.changed = Event()
        self.cuts = 0  #: how often every stream has been ended
        self.news = new_token()  #: changes with whatever Results or the list may show

    @property
    def present(self) -> int:
        return len(self.streams) + len(self.askers.keys() - self.streams.keys())

    def has(self, listener: str) -> bool:
        return listener in self.streams or listener in self.askers

    def publish(self, render: Callable[[Language], Frame]) -> None:
        self.frames = {language: render(language) for language in list(self.frames)}
        changed, self.changed = self.changed, Event()
        changed.set()

    def follow(self, language: Language) -> Iterator[Frame]:
        sent, cuts = None, self.cuts
        while sent is not ENDED and cuts == self.cuts:
            if self.frames[language] is not sent:
                yield (sent := self.frames[language])
            elif not self.changed.wait(HEARTBEAT_SECONDS):
                yield HEARTBEAT


class Rooms:
    """The rooms that somebody is following."""

    def __init__(self) -> None:
        self.by_code: dict[str, Room] = {}

    @property
    def followers(self) -> int:
        """Count each stream, and each browser that asks instead."""
        rooms = self.by_code.values()
        return sum(room.streams.total() + room.present - len(room.streams) for room in rooms)

    def tell_teacher(self, code: str, is_news: bool = False) -> None:
        if room := self.by_code.get(teachers_room(code)):
            room.news = new_token() if is_news else room.news
            room.publish(lambda _language: teachers_frame(room.news))

    def present(self, code: str) -> int:
        return self.by_code[code].present if code in self.by_code else 0

    def has(self, code: str, listener: str) -> bool:
        return code in self.by_code and self.by_code[code].has(listener)

    def has_askers(self, code: str) -> bool:
        return code in self.by_code and bool(self.by_code[code].askers)

    def frame(self, code: str, language: Language) -> Frame | None:
        return self.by_code[code].frames.get(language) if code in self.by_code else None

    def _room_for(self, code: str, listener: str, first: Frame) -> Room:
        """`first` is the event for a language that nobody in the room has yet."""
        if not self.has(code, listener):
            self.tell_teacher(code)
        room = self.by_code.get(code) or self.by_code.setdefault(code, Room())
        room.frames.setdefault(language.current.get(), first)
        return room

    def open_stream(self, code: str, listener: str, first: Frame) -> Room:
        room = self._room_for(code, listener, first)
        room.streams[listener] += 1
        return room

    def close_stream(self, code: str, listener: str) -> None:
        streams = self.by_code[code].streams
        streams[listener] -= 1
        if not streams[listener]:
            del streams[listener]
            self._note_leaving(code)

    def ask(self, code: str, listener: str, first: Frame) -> Frame:
        """Give a room's latest event to a page that has no stream, which counts as present."""
        room = self._room_for(code, listener, first)
        room.askers[listener] = time.monotonic()
        return room.frames[language.current.get()]

    def drop_silent_askers(self) -> None:
        lately = time.monotonic() - ASKERS_SECONDS
        for code, room in list(self.by_code.items()):
            if min(room.askers.values(), default=lately) < lately:
                room.askers = {one: at for one, at in room.askers.items() if at >= lately}
                self._note_leaving(code)

    def _note_leaving(self, code: str) -> None:
        if not self.present(code):
            del self.by_code[code]
        self.tell_teacher(code)

    def publish(self, code: str, render: Callable[[Language], Frame]) -> None:
        if room := self.by_code.get(code):
            room.publish(render)

    def cut(self, code: str) -> None:
        """End a room's streams, so that only those who may still listen come back."""
        if room := self.by_code.get(code):
            room.cuts += 1
            room.publish(room.frames.__getitem__)


rooms = per_app(Rooms)


def teachers_room(code: str) -> str:
    return f"{code} teacher"


def teachers_frame(news: str) -> Frame:
    """Make an event that only says to look again."""
    return Frame(stamp=new_token(), news=news)


def stream(code: str, listener: str, first: Frame) -> Response:
    """Keep a listener in a room, for as long as he reads the answer."""
    spoken, here = language.current.get(), rooms()
    room = here.open_stream(code, listener, first)
    gzip = takes_gzip()
    response = Response(_encoded(room.follow(spoken), gzip), mimetype="text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"
    if gzip:
        response.content_encoding = "gzip"
    response.call_on_close(partial(here.close_stream, code, listener))
    return response


def _encoded(frames: Iterator[Frame], gzip: bool) -> Iterator[bytes]:
    if gzip:
        yield GZIP_HEADER
    for frame in frames:
        yield frame.deflated if gzip else frame.plain


def check_for_room() -> None:
    if rooms().followers >= site().most_followers:
        limit = thousands(site().most_followers)
        abort(429, _("This server has %(limit)s followers, which is its limit.", limit=limit))


def listener_name() -> str:
    """Say who is listening. With no cookie, a page goes by a random name of its own."""
    return digest(own_cookie() or request.args.get("page") or new_token())


def once(frame: Frame) -> Response:
    """Give the latest event to a page whose stream is held up on the way, unless it has it."""
    if frame.stamp and frame.stamp == request.args.get("stamp"):
        return Response(status=204)
    return Response(frame.json, mimetype="application/json")


def ended_stream() -> Response:
    return Response(ENDED.plain, mimetype="text/event-stream")


def init_app(_app: Flask) -> None:
    site().ticks.append(rooms().drop_silent_askers)
    site().figures["followers"] = lambda: rooms().followers
