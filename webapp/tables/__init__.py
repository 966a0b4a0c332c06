"""A deal on a table, whoever is looking at it."""

from collections.abc import Iterable

from flask import Flask

from simulation.cards import rank_label
from webapp.games.names import OUTCOME_NAMES, card_name, queue_name
from webapp.games.presenter import Presenter
from webapp.tables.code import Code, yours_in
from webapp.tables.deal import Deal
from webapp.tables.drawing import cached
from webapp.tables.links import (
    DealPath,
    link_to,
    path_of_lesson,
    picture_link,
    presenter_named,
    slides_link,
)
from webapp.tables.piles import in_fans, in_grid
from webapp.tables.stepping import controls, every_step, scene_link


def init_app(app: Flask, presenters: Iterable[Presenter]) -> None:
    served = app.extensions["presenters"] = {one.game.slug: one for one in presenters}
    app.url_map.converters["deal"] = DealPath
    app.jinja_env.filters.update(
        cached=cached, card_name=card_name, queue_name=queue_name, rank=rank_label
    )
    app.jinja_env.globals.update(presenters=served.values(), outcome_names=OUTCOME_NAMES)
    for function in (
        controls,
        every_step,
        in_fans,
        in_grid,
        Code,
        Deal,
        presenter_named,
        path_of_lesson,
        yours_in,
        link_to,
        picture_link,
        scene_link,
        slides_link,
    ):
        app.add_template_global(function)
