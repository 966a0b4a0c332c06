"""A lesson is some scenes, each on a deal. Ours and a teacher's own are shown the same way."""

from dataclasses import dataclass

from webapp.games.lessons import Scene
from webapp.games.presenter import Presenter
from webapp.tables.deal import Deal


@dataclass(frozen=True, eq=False)
class Lesson:
    deals: dict[Scene, Deal]  #: in order
    code: str = ""  #: for a teacher's own, the whole of it as its link has it
    title: str = ""

    @property
    def scenes(self) -> list[Scene]:
        return list(self.deals)

    @property
    def shows_code(self) -> bool:
        """Whether any of it is in the programmer's view."""
        return any(scene.shows_code for scene in self.deals)


def our_lesson(presenter: Presenter, scene_name: str = "") -> Lesson:
    """Give the rules, or else the lesson for programmers if that has the scene."""
    is_second = any(scene.slug == scene_name for scene in presenter.for_programmers)
    scenes = presenter.for_programmers if is_second else presenter.lesson
    return Lesson({scene: Deal(presenter, scene.deal) for scene in scenes})
