"""A deal or a lesson for a file: every step that its controls lead to, drawn ahead."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from flask import render_template

from simulation import limits
from simulation.messages import InputError, thousands
from webapp.export.packing import packed, screen
from webapp.games.lessons import Scene
from webapp.tables.asking import OPEN, REVEAL
from webapp.tables.chart import chart_of
from webapp.tables.deal import Deal
from webapp.tables.stepping import asking_first, at_step, every_step, possible_answers
from webapp.tables.table import Table
from webapp.web.params import with_query


def check_length(table: Table) -> None:
    if table.steps[-1] > limits.STEPS_IN_A_FILE and not table.scene:
        raise InputError(
            "This game is too long to save as a file, which holds %(limit)s steps.",
            limit=thousands(limits.STEPS_IN_A_FILE),
        )


def in_a_file(table: Table) -> Table:
    return replace(table, address=_address)


def _address(table: Table, scene: Scene | None, **query: object) -> str:
    place = table.lesson.scenes.index(scene) + 1 if table.lesson and scene else "deal"
    return with_query(f"#{place}", **query)


def saved_steps(first: Table) -> dict[str, object]:
    """Give the values for a file's page."""
    first = in_a_file(first)
    scenes = list(every_step(first))
    charts = {deal: _chart(deal) for deal in {steps[0].deal for steps in scenes}}

    def screens() -> Iterator[tuple[str, str]]:
        for link, table in dict(_by_link(first, scenes)).items():
            # A copy is drawn, so that the piles which it lays out are not kept.
            shown, chart = replace(table), charts[table.deal]
            yield link, screen("export/stage.html", table=shown, chart=chart)
        for start, *_later in scenes if first.scene else ():
            yield _address(start, start.scene), screen("tables/scenes.html", table=start)

    return {"table": first, "chart": charts[first.deal], "contents": packed(screens())}


def _by_link(first: Table, scenes: list[list[Table]]) -> Iterator[tuple[str, Table]]:
    """List each step, and each state of the questions: the scenes' own, and any it opens on."""
    for table in chain([first], *scenes):
        shown = asking_first(table)
        yield table.here, shown
        yield table.link(table.step, table.ask), shown
        asking = at_step(table, table.step, OPEN) if shown.asked else None
        for ask in (OPEN, REVEAL, *possible_answers(asking)) if asking else ():
            yield table.link(table.step, ask), at_step(table, table.step, ask)


def _chart(deal: Deal) -> str:
    svg = render_template("tables/chart.svg", chart=chart_of(deal))
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
