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


def our_lesson(presenter: Presenter) -> Lesson:
    return Lesson({scene: Deal(presenter, scene.deal) for scene in presenter.lesson})
