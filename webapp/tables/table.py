"""A moment and its marks. A page, a picture and an animation are all drawn from one of these."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from simulation.cards import Card
from simulation.formats import Result
from simulation.rules import Match, Outcome, Place, Step
from simulation.timeline import Moment
from webapp.games.lessons import Scene
from webapp.games.presenter import Presenter
from webapp.tables.asking import OPEN, Asked
from webapp.tables.deal import Deal
from webapp.tables.lesson import Lesson
from webapp.tables.piles import PileView, pile_views
from webapp.web.language import _

#: Writes the link to a step. It is given a table, a scene or None, and a query as keywords.
Address = Callable[..., str]


class View(StrEnum):
    """How much is drawn of the step that led to a moment. A picture's link carries the value."""

    WATCH = ""
    SCENE = "scene"  #: not a match, which would draw the eye from what a scene is about
    PLAY = "play"  #: not a match while another is waiting to be found
    PUZZLE = "puzzle"  #: nothing, and only the piles in question
    SOLVED = "solved"  #: all of it, on only the piles in question


@dataclass(frozen=True)
class Table:
    deal: Deal
    moment: Moment
    address: Address
    view: View = View.WATCH
    pointed: tuple[Place, ...] = ()
    pointed_pile: int | None = None  #: its number
    answer: tuple[Place, ...] = ()  #: the cards that should have been tapped
    asked: Asked | None = None
    none_to_ask: bool = False  #: a question was wanted, and none is left
    lesson: Lesson | None = None
    scene: Scene | None = None

    @property
    def presenter(self) -> Presenter:
        return self.deal.presenter

    @property
    def step(self) -> int:
        return self.moment.number

    @cached_property
    def steps(self) -> range:
        """Those of its scene, or else of its whole deal."""
        end, scene = len(self.deal.timeline) - 1, self.scene
        return range(min(scene.first, end), min(scene.last, end) + 1) if scene else range(end + 1)

    @property
    def ask(self) -> str:
        return self.asked.state if self.asked else ""

    @property
    def is_open(self) -> bool:
        """Whether a question is waiting for its answer, which nothing may give away."""
        return self.ask == OPEN

    def link(self, step: int, ask: str = "") -> str:
        return self.address(self, self.scene, step=step, ask=ask)

    @cached_property
    def here(self) -> str:
        return self.link(self.step, self.ask)

    @property
    def led_here(self) -> Step | None:
        """The last step, as far as it is drawn."""
        step = self.moment.step
        if not step or self.view is View.PUZZLE:
            return None
        if step.match and (self.asked or self.view is View.SCENE):
            return None
        return step._replace(match=None) if self.view is View.PLAY and self.moment.options else step

    @property
    def match(self) -> Match | None:
        """The one just taken, if it is drawn."""
        return self.led_here.match if self.led_here else None

    @property
    def hides_match(self) -> bool:
        return bool(self.moment.step and self.moment.step.match and not self.match)

    @cached_property
    def piles(self) -> list[PileView]:
        views = pile_views(self.moment.position, self.led_here)
        is_alone = self.view in (View.PUZZLE, View.SOLVED)
        is_asking = is_alone or (self.view is View.PLAY and not self.moment.ending)
        asked = self.presenter.pile_in_play(self.moment) if is_asking else None
        following = None
        if not self.moment.ending:
            following = self.deal.rules.next_pile(self.moment.position) + 1
            views += [PileView(following, ())] * (following > len(views))
        return [
            view._replace(
                is_next=view.number == following and not (asked or is_alone or self.asked),
                pointed=tuple(view.staying[depth] for pile, depth in self.pointed if pile == at),
                answer=tuple(depth for pile, depth in self.answer if pile == at),
                is_pointed=view.number == self.pointed_pile,
                is_asked=view.number == asked and bool(view.cards),
                is_idle=is_alone and asked not in (None, view.number),
                is_final=is_alone,
                ends_on_show=self.presenter.ends_on_show,
            )
            for at, view in enumerate(views)
        ]

    @property
    def joined_hand(self) -> int:
        """How many cards went to the back of the hand in the last step."""
        step = self.led_here
        return max(0, len(step.after.hand) - len(step.before.hand)) if step else 0

    @property
    def stranded_card(self) -> Card | None:
        """After an overflow, the card that has nowhere to go."""
        ending = self.moment.ending
        return (
            self.moment.position.hand[0] if ending and ending.outcome is Outcome.OVERFLOW else None
        )

    @property
    def is_draw(self) -> bool:
        return self.moment.ending is not None and self.moment.ending.repeats is not None

    @property
    def title(self) -> str:
        if not self.lesson:
            return f"{self.presenter.name} · {self.deal.name}"
        if self.lesson.code:
            return _("A teacher’s lesson")
        return _("The rules of %(game)s", game=self.presenter.name)

    @property
    def sentence(self) -> str:
        if self.none_to_ask:
            return _("There is nothing more to ask about here.")
        if self.asked:
            return self.asked.sentence
        if self.hides_match and self.view is View.PLAY:
            return _("That match is gone, and here is another.")
        if self.hides_match:
            return self.presenter.prompt(self.moment)
        if not (self.step or self.deal.is_real_pack):
            return self.deal.why_no_pack
        return self.presenter.sentence(self.moment)

    @property
    def rule_line(self) -> int | None:
        """Which of the rules beside the table is lit."""
        if self.scene and self.scene.rule is not None:
            return self.scene.rule
        return None if self.hides_match else self.presenter.rule_line(self.moment)

    @property
    def judge_line(self) -> str:
        assert self.moment.ending
        result = Result.of(self.moment.ending.outcome, self.moment.position)
        return self.presenter.game.format.line(1, result)
