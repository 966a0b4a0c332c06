"""Going from one watched table to another: a step, a question or a scene further."""

from dataclasses import replace

from simulation.timeline import next_match
from webapp.games.lessons import Scene
from webapp.tables.asking import OPEN, REVEAL, find_question
from webapp.tables.table import Table, View


def at_step(table: Table, step: int, ask: str = "", scene: Scene | None = None) -> Table:
    """Move to a step of the same deal or scene, or of another scene. `ask` moves to a question."""
    scene = scene or table.scene
    deal = table.lesson.deals[scene] if table.lesson and scene else table.deal
    table = Table(deal, table.moment, table.address, lesson=table.lesson, scene=scene)
    step = min(max(step, table.steps[0]), table.steps[-1])
    if ask and (asked := find_question(deal, range(step, table.steps[-1]), ask)):
        moment, answer = deal.timeline[asked.step], asked.question.answer
        if asked.state == OPEN:
            pile = deal.presenter.pile_in_play(moment)
            return replace(table, moment=moment, asked=asked, pointed_pile=pile)
        return replace(table, moment=moment, asked=asked, pointed=answer.places if answer else ())
    looks_ahead = scene and step == table.steps[0] and not scene.shows_match
    view = View.SCENE if looks_ahead else View.WATCH
    return replace(table, moment=deal.timeline[step], view=view, none_to_ask=bool(ask))


def scene_asks(table: Table) -> bool:
    """Whether a table's scene opens with a question, which must come before the scene's words."""
    asks = table.scene and table.scene.asks
    return bool(asks and find_question(table.deal, table.steps[:-1][:1], OPEN))


def asking_first(table: Table) -> Table:
    """Put a scene's question in place of its first step, if it has one."""
    is_first = table.step == table.steps[0] and not table.asked
    return at_step(table, table.step, OPEN) if is_first and scene_asks(table) else table


def every_step(table: Table) -> list[list[Table]]:
    """List the tables of each scene of a lesson, or else of one whole deal."""
    starts = [at_step(table, 0, scene=s) for s in table.lesson.deals] if table.lesson else [table]
    return [[at_step(start, step) for step in start.steps] for start in starts]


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
    match = min(next_match(table.deal.timeline, step), last)
    return {
        "start": table.link(first) if step > first else None,
        "back": _back(table, may_reopen),
        "next": table.link(step, REVEAL) if table.is_open else onward,
        "next-match": None if table.is_open or step == last else table.link(match),
        "end": table.link(last) if step < last else None,
    }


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
