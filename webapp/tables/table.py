"""A moment and its marks. A page, a picture and an animation are all drawn from one of these."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from simulation.cards import Card
from simulation.formats import Result
from simulation.rules import Match, Outcome, Place, Step
from simulation.timeline import Moment
from webapp.games.lessons import Scene
from webapp.games.presenter import FANS, Presenter
from webapp.tables.asking import OPEN, Asked
from webapp.tables.deal import Deal
from webapp.tables.lesson import Lesson
from webapp.tables.piles import Mark, PileView, pile_views
from webapp.tables.quiz import Quiz
from webapp.tables.taps import write_places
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
    answer: Match | None = None  #: to a question or a puzzle, once it is on show
    tapped: tuple[Place, ...] = ()  #: in answer to it
    votes: tuple[tuple[str, int], ...] = ()  #: each answer of a class, and how many gave it
    points_at_none: bool = False  #: at "No match", or at none of the cards that a scene points at
    asked: Asked | None = None
    none_to_ask: bool = False  #: a question was wanted, and none is left
    lesson: Lesson | None = None
    scene: Scene | None = None
    has_questions: bool = True  #: whether a lesson's scenes may open with theirs
    shows_code: bool = False  #: whether it is drawn in the programmer's view
    yours: str = ""  #: where a wrong solution parts from the rules, and how, as a link has it
    real: "Table | None" = None  #: the one that a what-if was made from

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

    def shows_code_in(self, scene: Scene | None) -> bool:
        """Each scene is shown in its own view, unless the other has been picked for this one."""
        is_picked = self.shows_code != bool(self.scene and self.scene.shows_code)
        return scene.shows_code if scene and not is_picked else self.shows_code

    @property
    def quiz(self) -> Quiz | None:
        return self.asked if isinstance(self.asked, Quiz) else None

    @property
    def asks_about_the_set(self) -> bool:
        return bool(self.quiz and self.scene and self.scene.quiz == "set")

    @property
    def is_drawn_as_code(self) -> bool:
        """The cards do not show the set, so a question about that overrides the view."""
        return self.shows_code or self.asks_about_the_set

    @property
    def ask(self) -> str:
        return self.asked.state if self.asked else ""

    @property
    def is_open(self) -> bool:
        """Whether a question is waiting for its answer, which nothing may give away."""
        return self.ask == OPEN

    @property
    def offers_questions(self) -> bool:
        """Whether one may be asked for. In a scene it is too late, as its words are on show."""
        return self.presenter.asks_questions and not self.scene

    @property
    def is_wrongly_tapped(self) -> bool:
        return bool(self.asked and self.tapped and not self.asked.is_right(self.ask))

    def link(self, step: int, ask: str = "", point: str = "") -> str:
        return self.address(self, self.scene, step=step, ask=ask, point=point)

    @cached_property
    def here(self) -> str:
        return self.link(self.step, self.ask, self.point)

    @property
    def point(self) -> str:
        """What is pointed at, as a link has it."""
        is_watched = self.view in (View.WATCH, View.SCENE)
        is_pointing = is_watched and (self.pointed or self.points_at_none)
        return write_places(self.pointed) if is_pointing else ""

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
    def runner_up(self) -> Match | None:
        """Where the rules chose among several matches, the next best."""
        winner, step = self.answer or self.match, self.moment.step
        if not (winner and self.presenter.asks_questions) or self.deal.rules.offers_choice:
            return None
        before = self.moment.position if self.answer or not step else step.before
        return next((one for one in self.deal.rules.matches(before) if one != winner), None)

    @property
    def _is_about_the_order(self) -> bool:
        """Whether a question, a puzzle or a scene has raised which match comes first."""
        is_telling = self.scene and self.step == self.steps[0] + 1 and not self.moment.ending
        return bool(self.answer or self.view is View.SOLVED or is_telling)

    def _marks(self) -> dict[Place, str]:
        taken = self.match.places if self.match else ()
        rival = self.runner_up if self._is_about_the_order else None
        lost = [at for at in rival.places if at not in taken] if rival else ()
        marks: dict[Place, str] = dict.fromkeys(self.tapped, Mark.OWN)
        marks |= dict.fromkeys(lost, Mark.LOST)
        return marks | dict.fromkeys(self.answer.places if self.answer else (), Mark.ANSWER)

    def _votes_on_cards(self) -> Counter[Place]:
        found: Counter[Place] = Counter()
        for answer, students in self.votes:
            found.update(dict.fromkeys(self.asked.tapped(answer) if self.asked else (), students))
        return found

    @cached_property
    def piles(self) -> list[PileView]:
        views = pile_views(self.moment.position, self.led_here)
        if self.match:
            last = max(at for at, view in enumerate(views) if view.matched)
            views[last] = views[last]._replace(total=self.presenter.sum_of(self.match))
        is_alone = self.view in (View.PUZZLE, View.SOLVED)
        is_asking = is_alone or (self.view is View.PLAY and not self.moment.ending)
        asked = self.presenter.pile_in_play(self.moment) if is_asking else None
        is_quizzing = self.is_open and bool(self.quiz)
        following, marks, votes = None, self._marks().items(), self._votes_on_cards().items()
        if not self.moment.ending:
            following = self.deal.rules.next_pile(self.moment.position) + 1
            views += [PileView(following, ())] * (following > len(views))
        return [
            view._replace(
                is_next=view.number == following and not (asked or is_alone or self.asked),
                pointed=tuple(view.staying[depth] for pile, depth in self.pointed if pile == at),
                marks=tuple((depth, mark) for (pile, depth), mark in marks if pile == at),
                votes=tuple((depth, count) for (pile, depth), count in votes if pile == at),
                is_pointed=view.number == self.pointed_pile,
                is_asked=view.number == asked and bool(view.cards),
                is_idle=is_alone and asked not in (None, view.number),
                is_out_of_play=is_quizzing
                or (self.is_open and self.pointed_pile not in (None, view.number)),
                is_final=is_alone,
                only_ends_answer=self.is_open,
                is_fanned=self.presenter.board == FANS,
            )
            for at, view in enumerate(views)
        ]

    @property
    def joined_hand(self) -> int:
        """How many cards went to the back of the hand in the last step."""
        return len(self.led_here.to_hand) if self.led_here else 0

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
    def is_win(self) -> bool:
        return self.moment.ending is not None and self.moment.ending.outcome is Outcome.WIN

    @property
    def is_bare(self) -> bool:
        """Whether the game has ended with no card left on the table."""
        return bool(self.moment.ending) and not any(self.moment.position.piles)

    @property
    def title(self) -> str:
        if not self.lesson:
            return f"{self.presenter.name} · {self.deal.name}"
        if self.lesson.code:
            return self.lesson.title or _("A teacher’s lesson")
        if self.lesson.shows_code:
            return _("%(game)s for programmers", game=self.presenter.name)
        return _("The rules of %(game)s", game=self.presenter.name)

    @property
    def sentence(self) -> str:
        if self.none_to_ask:
            return _("There is nothing more to ask about here.")
        if self.asked:
            said = self.asked.sentence
            return said if self.is_wrongly_tapped else self.with_runner_up(said)
        if self.pointed and self.point:
            return self.presenter.about_pointed(self.moment, list(self.pointed))
        if self.hides_match and self.view is View.PLAY:
            return _("That match is gone, and here is another.")
        if self.hides_match:
            return self.presenter.where_to_look(self.moment)
        if not (self.step or self.deal.position or self.deal.is_real_pack):
            return self.deal.why_no_pack
        if self.shows_code and self.moment.step:
            return self.with_runner_up(self.presenter.in_values(self.moment))
        return self.with_runner_up(self.deal.sentence(self.moment))

    @property
    def printed_sentence(self) -> str:
        """The sentence for paper or a slide, where nothing can be tapped."""
        if not self.is_open or self.quiz:
            return self.sentence
        where = self.presenter.where_to_look(self.moment)
        return _("%(one)s %(other)s", one=where, other=_("Which match is taken, if any?"))

    def with_runner_up(self, sentence: str) -> str:
        winner = self.answer or self.match
        if not (winner and self.runner_up):
            return sentence
        why = self.presenter.why_it_lost(winner, self.runner_up)
        return _("%(one)s %(other)s", one=sentence, other=why)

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
