"""A lesson that is being put together, and the changes that its author can make."""

import json

from simulation.messages import Message
from webapp.games.lessons import Scene
from webapp.store import drafts
from webapp.tables.lesson import Lesson
from webapp.tables.lesson_codes import PackedScene, check_limits, code_of, draft_in
from webapp.tables.table import Table
from webapp.web.language import _, translated
from webapp.web.visitors import count_new_game, digest, known_visitor, visitor


class Draft:
    """This browser's. Each change is to one scene, so two tabs never have to be merged."""

    def __init__(self) -> None:
        code, self.removed, writers = drafts.get(known_visitor() or "")
        self.scenes = draft_in(code) if code else []
        self._writers: dict[str, str] = json.loads(writers)

    def save(self) -> None:
        """Store it, even where it is too full for a link, which she may yet put right."""
        check_limits(self.scenes, "")
        count_new_game()
        code = code_of(self.scenes) if self.scenes else ""
        rows = self.rows
        writers = {part: page for part, page in self._writers.items() if part.split()[0] in rows}
        drafts.put(visitor(), drafts.StoredDraft(code, self.removed, json.dumps(writers)))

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
            for part in ("caption", "asks")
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
        self.removed = f"{at} {code_of([self.scenes.pop(at)])}"

    def bring_back(self) -> None:
        if self.removed:
            (at, code), self.removed = self.removed.split(), ""
            self.scenes.insert(int(at), *draft_in(code))


def scene_at(table: Table) -> PackedScene:
    """Make a scene of a table, and the step after it."""
    steps, blank = int(not table.moment.ending), Message("%(text)s", text="")
    scene = Scene("", 0, table.step, blank, blank, steps, asks=bool(table.asked), shows_match=True)
    return PackedScene.of(table.deal, scene, "")


def copy_of(lesson: Lesson) -> list[PackedScene]:
    def caption(scene: Scene) -> str:
        title, text = translated(scene.title), translated(scene.text)
        return text if lesson.code else _("%(title)s. %(text)s", title=title, text=text)

    return [PackedScene.of(deal, scene, caption(scene)) for scene, deal in lesson.deals.items()]
