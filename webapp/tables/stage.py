"""One step of a deal, with the links that lead from it. Every watched table is a stage."""

from functools import cached_property

from simulation.timeline import Moment, next_match
from webapp.games.lessons import Scene
from webapp.games.presenter import Presenter
from webapp.tables.asking import OPEN, REVEAL, Asked, find_question
from webapp.tables.deal import Deal
from webapp.tables.lesson import Lesson, our_lesson
from webapp.tables.piles import PileView, pile_views
from webapp.tables.table import Table
from webapp.web.language import _
from webapp.web.links import link_under


class Stage(Table):
    def __init__(
        self,
        deal: Deal,
        step: int,
        scene: Scene | None = None,
        ask: str = "",
        page: str = "",
        lesson: Lesson | None = None,
    ) -> None:
        """`page` is the page under the deal's address that the links stay on, such as "/embed"."""
        self.scene = scene
        self.page = page
        self._lesson = lesson
        end = len(deal.timeline) - 1
        self.first, self.last = (min(scene.first, end), min(scene.last, end)) if scene else (0, end)
        step = min(max(step, self.first), self.last)
        self.asked: Asked | None = find_question(deal, range(step, self.last), ask) if ask else None
        self.none_to_ask = bool(ask) and not self.asked
        super().__init__(deal, self.asked.step if self.asked else step)
        # An earlier match would draw the eye from the cards that a scene or a question is about.
        led_here = self.moment.step
        looks_ahead = self.asked or (scene and self.step == self.first and not scene.shows_match)
        self.hides_match = bool(looks_ahead and led_here and led_here.match)
        if self.hides_match:
            self.forget_last_step()

    @cached_property
    def lesson(self) -> Lesson:
        return self._lesson or our_lesson(self.presenter)

    @property
    def title(self) -> str:
        if not self.scene:
            return f"{self.presenter.name} · {self.deal.name}"
        if self.lesson.code:
            return _("A teacher’s lesson")
        return _("The rules of %(game)s", game=self.presenter.name)

    @property
    def every_step(self) -> list[list["Stage"]]:
        """Of each scene of its lesson, since a rule shows in the change from step to step."""
        return [
            [Stage(deal, n, scene, lesson=self.lesson) for n in range(scene.first, scene.last + 1)]
            for scene, deal in self.lesson.deals.items()
        ]

    @property
    def scene_asks(self) -> bool:
        """Whether its scene opens with a question, which must come before the scene's words."""
        if not self.scene or not self.scene.asks:
            return False
        return bool(find_question(self.deal, range(self.first, self.last)[:1], OPEN))

    def asking_first(self) -> "Stage":
        if self.step == self.first and not self.asked and self.scene_asks:
            return Stage(self.deal, self.step, self.scene, OPEN, self.page, self._lesson)
        return self

    def on_page(self, page: str) -> "Stage":
        return Stage(self.deal, self.step, self.scene, self.ask, page, self._lesson)

    @property
    def ask(self) -> str:
        return self.asked.state if self.asked else ""

    @property
    def is_open(self) -> bool:
        """Whether a question is waiting for its answer, which nothing may give away."""
        return self.ask == OPEN

    @property
    def piles(self) -> list[PileView]:
        if not self.asked:
            return super().piles
        piles = pile_views(self.deal.rules, self.moment, self.asked.pointed, self.is_open)
        return [pile._replace(is_next=False) for pile in piles]

    @property
    def sentence(self) -> str:
        if self.none_to_ask:
            return _("There is nothing more to ask about here.")
        if self.asked:
            return self.asked.sentence
        return self.presenter.prompt(self.moment) if self.hides_match else super().sentence

    @property
    def _last_told(self) -> Moment:
        """An answer tells of the step that follows."""
        return self.timeline[self.step + bool(self.asked and not self.is_open)]

    @property
    def _marks(self) -> dict[str, str]:
        return {"ask": self.ask, "view": "scene" if self.hides_match and not self.asked else ""}

    @property
    def rule_line(self) -> int | None:
        """Which of the rules beside the table is lit."""
        if self.scene and self.scene.rule is not None:
            return self.scene.rule
        return self.presenter.rule_line(self.moment)

    @property
    def path(self) -> str:
        return self.lesson.path(self.scene) if self.scene else self.deal.path

    def address(self, scene: Scene | None, **query: object) -> str:
        if scene:
            return link_under(self.lesson.path(scene), self.page, query)
        return self.deal.link(self.page, **query)

    def link(self, step: int, ask: str = "") -> str:
        return self.address(self.scene, step=step, ask=ask)

    def scene_link(self, offset: int, at_end: bool = False) -> str | None:
        """The link to an earlier or later scene of the lesson, if there is one."""
        lesson = self.lesson.scenes
        if not self.scene or not 0 <= (index := lesson.index(self.scene) + offset) < len(lesson):
            return None
        return self.address(
            lesson[index], step=lesson[index].last if at_end else lesson[index].first
        )

    @cached_property
    def here(self) -> str:
        return self.link(self.step, self.ask)

    @property
    def back(self) -> str | None:
        if self.step == self.first and self.asked and self.scene_asks:
            return self.scene_link(-1, True) if self.is_open else self.link(self.step, OPEN)
        if self.asked:
            return self.link(self.step)
        if self.step == self.first + 1 and self.scene_asks:
            return self.link(self.first, REVEAL)
        return self.link(self.step - 1) if self.step > self.first else self.scene_link(-1, True)

    @property
    def next(self) -> str | None:
        if self.is_open:
            return self.link(self.step, REVEAL)
        return self.link(self.step + 1) if self.step < self.last else self.scene_link(1)

    @property
    def next_match(self) -> str | None:
        if self.is_open or self.step == self.last:
            return None
        return self.link(min(next_match(self.timeline, self.step), self.last))

    @property
    def controls(self) -> list[tuple[str, str | None]]:
        """Each control, and where it leads if anywhere."""
        return [
            ("start", self.link(self.first) if self.step > self.first else None),
            ("back", self.back),
            ("next", self.next),
            ("next-match", self.next_match),
            ("end", self.link(self.last) if self.step < self.last else None),
        ]

    @property
    def transport(self) -> tuple[dict[str, object], tuple[str, ...]]:
        """A released name: the values in the row of controls, and which controls lead nowhere."""
        values: dict[str, object] = {name: link for name, link in self.controls if link}
        values |= {name: getattr(self, name) for name in ("here", "first", "step", "last")}
        count = _("Step %(step)d of %(last)d", step=self.step, last=self.last)
        stuck = tuple(name for name, link in self.controls if not link)
        return values | {"chart": self.chart_link, "count": count}, stuck

    @property
    def can_ask(self) -> bool:
        """In a scene it is too late, as its words are on show."""
        return self.presenter.asks_questions and not self.scene


def scene_stage(presenter: Presenter, scene: Scene, step: int = 0) -> Stage:
    return Stage(Deal(presenter, scene.deal), step, scene).asking_first()
