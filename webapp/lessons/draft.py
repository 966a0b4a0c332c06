"""A lesson that is being put together, and the changes that its author can make."""

import json
from collections.abc import Container
from contextlib import suppress
from typing import NamedTuple

from simulation import limits
from simulation.messages import Message
from webapp.games.lessons import Scene
from webapp.store import drafts, teachers
from webapp.store.database import StoreError
from webapp.store.drafts import StoredDraft
from webapp.tables.lesson import Lesson
from webapp.tables.lesson_codes import PackedLesson, PackedScene, check_limits, code_of, draft_in
from webapp.tables.table import Table
from webapp.web.language import _, translated
from webapp.web.visitors import count_new_game, digest, known_visitor, new_token, visitor

_CAPTION_SHOWN = 30


class Clash(NamedTuple):
    """Why something typed was not saved: another tab has changed that part, or removed it."""

    theirs: str | None


class Typing(NamedTuple):
    page: str  #: its ticket
    insists: bool = False  #: whether she has seen the clash, and wants her own words


class Draft:
    """One of this browser's. Each change is to one part, so two tabs never have to be merged."""

    def __init__(self, stored: StoredDraft) -> None:
        self.owner, self.id, self.is_deleted = stored.owner, stored.id, stored.is_deleted
        self.scenes, self.title = draft_in(stored.code) if stored.code else PackedLesson([])
        #: A name for each scene, which stays with it wherever it is moved.
        self.rows = stored.names.split() or [str(at) for at in range(len(self.scenes))]
        self.removed = stored.removed.splitlines()
        self._writers: dict[str, str] = json.loads(stored.writers)

    @property
    def code(self) -> str:
        return code_of(self.scenes, self.title)

    @property
    def name(self) -> str:
        first = next((one.caption for one in self.scenes if one.caption), "")
        return self.title or first[:_CAPTION_SHOWN] or _("My lesson")

    @property
    def asks(self) -> bool:
        return any(scene.asks for scene in self.scenes)

    def save(self) -> None:
        """Store it, even where it is too full for a link, which she may yet put right."""
        check_limits(self.scenes, "")
        count_new_game()
        rows = ["title", *self.rows]
        writers = {part: page for part, page in self._writers.items() if part.split()[0] in rows}
        kept = "\n".join(self.removed[-limits.LESSON_SCENES :]), json.dumps(writers)
        owner = self.owner or teachers.new_owner(visitor())
        names = " ".join(self.rows)
        drafts.put(StoredDraft(owner, self.id, self.code, *kept, self.is_deleted, names))

    @property
    def order(self) -> str:
        """Changes when a scene is moved, added or removed."""
        return digest(*self.rows)[:8]

    def set_questions(self, asks: bool) -> None:
        self.scenes = [scene._replace(asks=asks) for scene in self.scenes]

    def retitle(self, given: str, typed: str, by: Typing) -> Clash | None:
        """Take what a page has made of the title that it was given."""
        if self._clashes("title", self.title, given, typed, by):
            return Clash(self.title)
        self.title, self._writers["title"] = typed[: limits.NAME_CHARACTERS], by.page
        return None

    def write(self, row: str, given: PackedScene, typed: PackedScene, by: Typing) -> Clash | None:
        """Take what a page has made of the scene that it was given."""
        # A page sets only what it has changed, now or before, and leaves the rest to other tabs.
        changes = {
            part: getattr(typed, part)
            for part in ("caption", "steps")
            if getattr(typed, part) != getattr(given, part)
            or self._writers.get(f"{row} {part}") == by.page
        }
        if row not in self.rows:
            if not by.insists:
                return Clash(None) if changes else None
            self._restore(row, typed)
        at = self.rows.index(row)
        stored = self.scenes[at]
        words = stored.caption, given.caption, typed.caption
        if "caption" in changes and self._clashes(f"{row} caption", *words, by):
            return Clash(stored.caption)
        self._writers |= {f"{row} {part}": by.page for part in changes}
        self.scenes[at] = stored._replace(**changes)
        return None

    def _clashes(self, part: str, stored: str, given: str, typed: str, by: Typing) -> bool:
        """Whether saving would write over words that a page has never shown."""
        is_own = self._writers.get(part) == by.page
        return not (by.insists or is_own or stored in ("", given, typed))

    def insert(self, at: int, scene: PackedScene, row: str = "") -> None:
        self.scenes.insert(at, scene)
        self.rows.insert(at, row or new_token()[:8])

    def move(self, row: str, by: int) -> None:
        at = self.rows.index(row)
        self.insert(max(0, at + by), self.scenes.pop(at), self.rows.pop(at))

    def remove(self, row: str) -> None:
        at = self.rows.index(row)
        self.removed.append(f"{at} {code_of([self.scenes.pop(at)])} {self.rows.pop(at)}")

    def bring_back(self, removed: str) -> None:
        if removed in self.removed:
            self.removed.remove(removed)
            at, code, *row = removed.split()
            self.insert(int(at), draft_in(code).scenes[0], *row)

    def _restore(self, row: str, scene: PackedScene) -> None:
        for removed in self.removed:
            if removed.endswith(f" {row}"):
                return self.bring_back(removed)
        return self.insert(len(self.scenes), scene, row)


def own_drafts() -> list[Draft]:
    """List this browser's, the latest first, with any that are deleted."""
    return list(map(Draft, drafts.open_to(known_visitor() or "")))


def latest_drafts(most: int) -> list[Draft]:
    with suppress(StoreError):
        stored = drafts.open_to(known_visitor() or "")
        return list(map(Draft, [one for one in stored if one.code and not one.is_deleted][:most]))
    return []


def draft_named(name: str | None) -> Draft:
    """Give the one of that id, or else the latest. One that has not been stored yet is empty."""
    found = (one for one in own_drafts() if (one.id == name if name else not one.is_deleted))
    return next(found, None) or Draft(StoredDraft("", (name or _next_id())[:32]))


def _next_id() -> str:
    """Two tabs that each begin a lesson get the same, and so work on one."""
    ids = sorted(one.id for one in own_drafts())
    return digest("draft", known_visitor() or "", *ids)


def scene_at(table: Table, shown: Container[str]) -> PackedScene:
    """Make a scene of a table and the step after it, with what its page had on show."""
    steps, blank = int(not table.moment.ending), Message("%(text)s", text="")
    scene = Scene(
        "",
        0,
        table.step,
        blank,
        blank,
        steps,
        asks=bool(table.asked),
        shows_match=True,
        hand_face_up="face_up" in shown,
        compares="compares" in shown,
        point=table.point if table.pointed and not table.asked else "",
        shows_code=table.shows_code,
        yours=table.yours,
        quiz=table.scene.quiz if table.scene and table.quiz else "",
    )
    return PackedScene.of(table.deal, scene, "")


def copy_of(lesson: Lesson) -> list[PackedScene]:
    def caption(scene: Scene) -> str:
        title, text = translated(scene.title), translated(scene.text)
        return text if lesson.code else _("%(title)s. %(text)s", title=title, text=text)

    return [PackedScene.of(deal, scene, caption(scene)) for scene, deal in lesson.deals.items()]
