"""Going from one watched table to another: a step, a question or a scene further."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from math import inf

from simulation.rules import Place
from webapp.games.lessons import Scene
from webapp.tables.asking import GOOD, OPEN, REVEAL, Asked, find_question
from webapp.tables.quiz import quiz_of
from webapp.tables.table import Table, View
from webapp.tables.taps import MOST_IN_A_MATCH, NO_MATCH, read_places, write_places

_KEPT_FROM_STEP_TO_STEP = ("address", "lesson", "has_questions", "real")
#: A scene with no more tables than this needs only Back and Next.
SHORT_SCENE = 4


def at_step(table: Table, step: int, ask: str = "", scene: Scene | None = None) -> Table:
    """Move to a step of the same deal or scene, or of another scene. `ask` moves to a question."""
    scene = scene or table.scene
    deal = table.lesson.deals[scene] if table.lesson and scene else table.deal
    kept = {name: getattr(table, name) for name in _KEPT_FROM_STEP_TO_STEP}
    yours, shows_code = scene.yours if scene else table.yours, table.shows_code_in(scene)
    table = Table(deal, table.moment, scene=scene, yours=yours, shows_code=shows_code, **kept)
    step = min(max(step, table.steps[0]), table.steps[-1])
    if ask and (asked := _question_from(table, range(step, table.steps[-1]), ask)):
        table = replace(table, moment=asked.moment, asked=asked)
        if asked.state == OPEN:
            pile = None if table.quiz else deal.presenter.pile_in_play(asked.moment)
            return replace(table, pointed_pile=pile)
        tapped = asked.tapped(asked.state) if asked.is_answered else ()
        return replace(table, answer=asked.question.answer, tapped=tapped)
    opening = scene if step == table.steps[0] else None
    view = View.SCENE if opening and not opening.shows_match else View.WATCH
    table = replace(table, moment=deal.timeline[step], view=view, none_to_ask=bool(ask))
    return pointing_at(table, opening.point) if opening and opening.point else table


def _question_from(table: Table, steps: range, ask: str) -> Asked | None:
    if table.scene and table.scene.quiz and table.scene.first in steps:
        return quiz_of(table.deal, table.scene, OPEN if ask == GOOD else ask)
    return find_question(table.deal, steps, ask)


def pointing_at(table: Table, word: str) -> Table:
    places = read_places(word, table.moment) if word else ()
    is_news = word == NO_MATCH or bool(table.scene and table.scene.point)
    return replace(table, pointed=places, points_at_none=is_news and not places)


def scene_asks(table: Table) -> bool:
    """Whether a table's scene opens with a question, which must come before the scene's words."""
    asks = table.has_questions and table.scene and table.scene.asks and not table.scene.point
    return bool(asks and _question_from(table, table.steps[:-1][:1], OPEN))


def possible_answers(table: Table) -> list[str]:
    """List every answer to an open question, as a link has it."""
    return list(table.quiz.lines if table.quiz else map(write_places, _possible_taps(table)))


def _possible_taps(table: Table) -> Iterator[tuple[Place, ...]]:
    """List what could be tapped. Taps are sent once they are enough for any one of their cards."""
    needs = {
        (pile.number - 1, depth): table.presenter.tap_value(view.card)[1]
        for pile in table.piles
        for depth, view in enumerate(pile.card_views(tappable=True))
        if view.place
    }

    def is_full(places: tuple[Place, ...]) -> bool:
        return any(len(places) >= needs[place] for place in places)

    yield ()
    for count in range(1, MOST_IN_A_MATCH + 1):
        for places in combinations(needs, count):
            if is_full(places) and not all(map(is_full, combinations(places, count - 1))):
                yield places


def asking_first(table: Table) -> Table:
    """Put a scene's question in place of its first step, if it has one."""
    is_first = table.step == table.steps[0] and not table.asked
    return at_step(table, table.step, OPEN) if is_first and scene_asks(table) else table


def every_step(table: Table, most: int | None = None) -> Iterator[list[Table]]:
    """Give the tables of each scene, or else of one whole deal. Past `most`, give only its ends."""
    for scene in table.lesson.deals if table.lesson else [None]:
        start = at_step(table, 0, scene=scene)
        steps = start.steps
        yield [
            at_step(start, n)
            for n in (steps if len(steps) <= (most or inf) else (steps[0], steps[-1]))
        ]


def scene_link(table: Table, offset: int, at_end: bool = False) -> str | None:
    """Give the link to an earlier or later scene of the lesson, if there is one."""
    if not (table.lesson and table.scene):
        return None
    scenes = dict(enumerate(table.lesson.scenes))
    scene = scenes.get(table.lesson.scenes.index(table.scene) + offset)
    return scene and table.address(table, scene, step=scene.last if at_end else scene.first)


def controls(table: Table, may_reopen: bool = True) -> dict[str, str | None]:
    """Say where each control leads, if anywhere. In a class, a revealed question stays so."""
    step, first, last = table.step, table.steps[0], table.steps[-1]
    onward = table.link(step + 1) if step < last else scene_link(table, 1)
    match = min(table.deal.timeline.next_match(step), last)
    reveal = table.is_open and table.link(step, REVEAL, table.point)
    is_undecided = table.is_open and table.asked and table.asked.is_a_choice
    links = {
        "start": table.link(first) if step > first else None,
        "back": _back(table, may_reopen),
        "next": reveal or onward,
        "next-match": None if table.is_open or step == last else table.link(match),
        "end": table.link(last) if step < last and not is_undecided else None,
    }
    is_short = table.scene and (len(table.steps) <= SHORT_SCENE or not links["next"])
    return {name: links[name] for name in ("back", "next")} if is_short else links


def _back(table: Table, may_reopen: bool) -> str | None:
    step, first = table.step, table.steps[0]
    if step == first and table.asked and scene_asks(table):
        reopens = may_reopen and not table.is_open
        return table.link(step, OPEN) if reopens else scene_link(table, -1, at_end=True)
    if table.asked:
        return table.link(step)
    if step == first + 1 and scene_asks(table):
        return table.link(first, REVEAL)
    return table.link(step - 1) if step > first else scene_link(table, -1, at_end=True)
