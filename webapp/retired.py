"""Released names that the project no longer uses, kept for the programs that do."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

from flask import Flask, abort, current_app, has_request_context, url_for
from markupsafe import Markup
from werkzeug.routing import Map

from simulation.playing.rounds import PUZZLES, Round
from webapp.app import add_routes
from webapp.classes import round_views, student_views
from webapp.classes.change_views import chosen_to_show
from webapp.classes.class_sitting import ClassSitting
from webapp.classes.class_table import StudentTable, TeacherTable
from webapp.classes.rooms import Frame
from webapp.classes.scoreboard import Scoreboard, Tapped
from webapp.classes.state import state
from webapp.games.lessons import Scene
from webapp.games.presenter import Presenter
from webapp.odds.growing_surveys import GrowingSurveys
from webapp.pictures.parts import GOLD, Theme
from webapp.rounds.sitting import answer_to
from webapp.rounds.table import PuzzleTable
from webapp.store.classes import StoredClass
from webapp.store.games import StoredGame
from webapp.store.rounds import StoredAnswer
from webapp.tables.deal import Deal
from webapp.tables.drawing import cached
from webapp.tables.examples import Examples
from webapp.tables.lesson import our_lesson
from webapp.tables.links import linked_deal, stage_at
from webapp.tables.stage import Stage
from webapp.tables.stored import Resumable
from webapp.web.language import Language
from webapp.web.rendering import Macro, Screen
from webapp.web.site import Site, site
from webapp.web.workers import Runner, in_this_process

Runs, Services, services = GrowingSurveys, Site, site
answer_position, board = student_views.answer_puzzle, round_views.scoreboard


class App(Flask):
    class url_map_class(Map):  # noqa: N801
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)


def link_to(endpoint: str, **values: Any) -> str:
    if has_request_context():
        return url_for(endpoint, **values)
    add_routes(routes := Flask("webapp", static_folder=None))
    return routes.url_map.bind("").build(endpoint, values)


def drawn(template: str, **values: object) -> str:
    return current_app.jinja_env.get_template(template).render(values)


def macro(template: str, name: str) -> Any:
    return getattr(current_app.jinja_env.get_template(template, parent="").module, name)


def each(items: Iterable[Hashable], macro: Macro, *arguments: Hashable) -> Markup:
    return Markup("".join(cached(macro, item, *arguments) for item in items))


def filled(form: str, values: Mapping[str, str | int]) -> Markup:
    return Markup(form).format_map(values)


class Steps:
    def html(self, stage: Stage) -> str:
        return drawn("tables/watched_stage.html", table=stage, mode="watch")


def scene_path(deal: Deal, scene: Scene) -> str:
    return our_lesson(deal.presenter).path(scene)


def linked_scene(path: str) -> Scene | None:
    return stage_at(path).scene


def handout(presenter: Presenter) -> list[Stage]:
    return [Stage(deal, scene.last, scene) for scene, deal in our_lesson(presenter).deals.items()]


def example_of(presenter: Presenter, outcome: str, run: Runner = in_this_process) -> Deal:
    with closing(Examples(run)) as examples:
        return examples.take(presenter, outcome)


def deal_column(deal: Deal) -> str:
    return deal.path


def stored_deal(path: str, rule_set: str, line: str) -> Deal:
    return linked_deal(path, {"rules": rule_set, "line": line})


def game_address(row: StoredGame) -> str:
    return Resumable(stored_deal(row.deal, row.rule_set, row.line), row).link


def chosen_link() -> str:
    chosen = chosen_to_show()
    if not isinstance(chosen, Stage):
        abort(400)
    return chosen.here


class ClassStage(Stage):
    def __init__(self, row: StoredClass, shown: Stage, step: int, ask: str) -> None:
        super().__init__(shown.deal, step, shown.scene, ask)
        self.row = row

    @property
    def tally(self) -> Counter[str]:
        return site().classes.tally(self.row)


class TeacherStage(TeacherTable):
    tally = ClassStage.tally

    def __init__(self, row: StoredClass) -> None:
        super().__init__(row, stage_at(row.link))


class StudentStage(StudentTable):
    tally = ClassStage.tally

    def __init__(self, row: StoredClass, step: int | None = None) -> None:
        super().__init__(row, stage_at(row.link), step)


def live_frame(row: StoredClass, spoken: Language) -> Frame:
    return state().screens.frame(row, spoken)


# From when a round's puzzle was called a position, and a class's scoreboard a board.


def marked_answer(round_: Round, position: int, cards: str) -> StoredAnswer:
    return answer_to(round_, position, cards)


class RoundTable(PuzzleTable):
    def __init__(
        self, presenter: Presenter, round_: Round, position: int, answer: StoredAnswer | None = None
    ) -> None:
        super().__init__(presenter, round_, position, answer)
        self.position, self.spot = position, self.puzzle


class Score(NamedTuple):
    position: int
    right: int
    answered: int


class Board(Scoreboard):
    def tapped(self, position: int) -> list[Tapped]:
        return super().tapped(position)


@dataclass(frozen=True)
class OwnRound:
    row: StoredClass
    presenter: Presenter
    round: Round
    answers: list[StoredAnswer]

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == PUZZLES

    def screen(self, at: int | None = None, cards: str | None = None) -> Screen:
        sitting = ClassSitting(self.row, "")
        sitting.presenter, sitting.round, sitting.answers = self.presenter, self.round, self.answers
        return sitting.show({"at": str(at)}, cards)


# From when a picture joined a match to its sum by lines, and dotted the order of dealing.


@dataclass(frozen=True)
class Line:
    width: float
    height: float

    def svg(self, theme: Theme) -> str:
        size = f'width="{self.width + 8}" height="{self.height + 8}"'
        return f'<rect x="-4" y="-4" {size} rx="4" fill="{theme.line}"/>'


@dataclass(frozen=True)
class Order:
    dots: int
    height = 22

    @property
    def width(self) -> float:
        return 17 * self.dots + 24

    def svg(self, theme: Theme) -> str:
        dots = "".join(f'<circle cx="{20.5 + 17 * at}" cy="11" r="6"/>' for at in range(self.dots))
        return f'<rect width="{self.width}" height="22" rx="6" fill="{GOLD}"/>{dots}'
