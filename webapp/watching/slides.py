"""A lesson as slides, which are the screens that Next leads through. Any other table is one."""

from collections.abc import Iterator
from itertools import islice

from flask import stream_template

from simulation import limits
from simulation.messages import InputError
from webapp.tables.asking import REVEAL
from webapp.tables.stepping import asking_first, at_step
from webapp.tables.table import Table
from webapp.web.workers import letting_others_in


def slides_page(table: Table) -> str:
    slides = list(islice(letting_others_in(_screens(table)), limits.SLIDES + 1))
    if len(slides) > limits.SLIDES:
        raise InputError(
            "This lesson has more than %(limit)d screens, which is the most for slides. "
            "Give its scenes fewer steps.",
            limit=limits.SLIDES,
        )
    page = stream_template("watching/slides.html", table=table, slides=slides)
    return "".join(letting_others_in(page, 200))


def _screens(table: Table) -> Iterator[Table]:
    if not table.lesson:
        yield table
    for scene in table.lesson.scenes if table.lesson else ():
        first = asking_first(at_step(table, 0, scene=scene))
        yield first
        if first.asked:
            yield at_step(first, first.step, REVEAL)
        yield from (at_step(first, step) for step in first.steps[1:])
