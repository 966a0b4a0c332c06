"""A lesson that is being put together, and the changes that its author can make."""

import json
from collections.abc import Container

from simulation import limits
from simulation.messages import Message
from webapp.games.lessons import Scene
from webapp.store import drafts
from webapp.store.drafts import StoredDraft
from webapp.tables.lesson import Lesson
from webapp.tables.lesson_codes import PackedLesson, PackedScene, check_limits, code_of, draft_in
from webapp.tables.table import Table
from webapp.web.language import _, translated
from webapp.web.visitors import count_new_game, digest, known_visitor, visitor

_CAPTION_SHOWN = 30


class Draft:
    """One of this browser's. Each change is to one part, so two tabs never have to be merged."""

    def __init__(self, stored: StoredDraft) -> None:
        self.id, self.is_deleted = stored.id, stored.is_deleted
        self.scenes, self.title = draft_in(stored.code) if stored.code else PackedLesson([])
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
        drafts.put(visitor(), StoredDraft(self.id, self.code, *kept, self.is_deleted))

    def retitle(self, given: str, typed: str, page: str) -> str:
        """Take a page's title. Say what it was, if another tab had changed it."""
        was, writer = self.title, self._writers.get("title")
        self.title, self._writers["title"] = typed[: limits.NAME_CHARACTERS], page
        is_anothers = writer != page and was not in ("", given, typed)
        return _("Another tab had called it “%(text)s”.", text=was) if is_anothers else ""

    def set_questions(self, asks: bool) -> None:
        self.scenes = [scene._replace(asks=asks) for scene in self.scenes]

    @property
    def rows(self) -> list[str]:
        """A name for each scene that stays the same when others are moved."""
        names = [digest(str((s.game, s.deal, s.line, s.first)))[:8] for s in self.scenes]
        return [f"{name}-{names[:at].count(name)}" for at, name in enumerate(names)]

    @property
    def order(self) -> str:
        """Changes when a scene is moved, added or removed."""
        return digest(*self.rows)[:8]

    def write(self, row: str, given: PackedScene, typed: PackedScene, page: str) -> str:
        """Take what a page has made of the scene that it was given. Say what else that took."""
        # A page sets only what it has changed, now or before, and leaves the rest to other tabs.
        changes = {
            part: getattr(typed, part)
            for part in ("caption", "steps")
            if getattr(typed, part) != getattr(given, part)
            or self._writers.get(f"{row} {part}") == page
        }
        is_own = self._writers.get(f"{row} caption") == page
        self._writers |= {f"{row} {part}": page for part in changes}
        if not changes:
            return ""
        if row not in self.rows:
            self.scenes.append(typed)
            return _("Another tab had removed this scene. It is back, as the last.")
        at = self.rows.index(row)
        stored = self.scenes[at]
        self.scenes[at] = stored._replace(**changes)
        if is_own or stored.caption in ("", given.caption, self.scenes[at].caption):
            return ""
        self.scenes.insert(at + 1, stored)
        return _("Another tab had changed this caption. Its words are kept, as the next scene.")

    def move(self, row: str, by: int) -> None:
        at = self.rows.index(row)
        self.scenes.insert(max(0, at + by), self.scenes.pop(at))

    def remove(self, row: str) -> None:
        at = self.rows.index(row)
        self.removed.append(f"{at} {code_of([self.scenes.pop(at)])}")

    def bring_back(self, removed: str) -> None:
        if removed in self.removed:
            self.removed.remove(removed)
            at, code = removed.split()
            self.scenes.insert(int(at), *draft_in(code).scenes)


def own_drafts() -> list[Draft]:
    """List this browser's, the latest first, with any that are deleted."""
    return list(map(Draft, drafts.of_owner(known_visitor() or "")))


def draft_named(name: str | None) -> Draft:
    """Give the one of that id, or else the latest. One that has not been stored yet is empty."""
    found = (one for one in own_drafts() if (one.id == name if name else not one.is_deleted))
    return next(found, None) or Draft(StoredDraft((name or digest("first", *_ids()))[:32]))


def _ids() -> list[str]:
    return sorted(one.id for one in own_drafts())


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
    )
    return PackedScene.of(table.deal, scene, "")


def copy_of(lesson: Lesson) -> list[PackedScene]:
    def caption(scene: Scene) -> str:
        title, text = translated(scene.title), translated(scene.text)
        return text if lesson.code else _("%(title)s. %(text)s", title=title, text=text)

    return [PackedScene.of(deal, scene, caption(scene)) for scene, deal in lesson.deals.items()]
