"""The permanent links to deals and tables. They are written and read here, and nowhere else."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast
from urllib.parse import parse_qsl, unquote

from flask import abort, current_app
from werkzeug.routing import BaseConverter

from simulation.cards import DECK_SIZE, Cards
from simulation.game import RULE_BOOK
from simulation.messages import InputError, quoted
from simulation.positions import cards_in, plain_position, position_in, word_for
from simulation.rules import Position
from simulation.timeline import CHOICES, line_up_to
from webapp.games.lessons import Scene
from webapp.games.presenter import Presenter
from webapp.tables.asking import ASK, REVEAL, Asked
from webapp.tables.code import checked_yours
from webapp.tables.deal import Deal
from webapp.tables.lesson import Lesson, our_lesson
from webapp.tables.lesson_codes import lesson_in, lesson_of
from webapp.tables.stepping import asking_first, at_step, pointing_at
from webapp.tables.table import Table, View
from webapp.web.language import _
from webapp.web.params import deal_number, step_number, whole_number, with_query
from webapp.web.stray_marks import without_run_on, without_stray_marks

Query = Mapping[str, str]


class DealPath(BaseConverter):
    """GAME/ and then deal/N, deck/CARDS, table/POSITION, rules/SCENE or lesson/CODE.N, unread."""

    regex = "[^/]+/(?:deal|deck|table|rules|lesson)/[^/]+"
    part_isolating = False


# Writing.


def path_of(deal: Deal) -> str:
    name = word_for(deal.position) if deal.position else deal.number or "".join(deal.deck)
    return f"/{deal.slug}/{deal.kind}/{name}"


def path_of_lesson(presenter: Presenter, scenes: Sequence[Scene]) -> str:
    """Write the link to the first scene of one of our own lessons."""
    return f"/{presenter.game.slug}/rules/{scenes[0].slug}"


def cards_link(deal: Deal) -> str:
    """Write the link to a deal's cards alone, with no rules or choices."""
    return link_to(Deal(deal.presenter, deal.source))


def link_to(deal: Deal, page: str = "", **query: object) -> str:
    """Write a deal's link, or that of a page under it such as "/play"."""
    if deal.rule_set != RULE_BOOK:
        query = {"rules": deal.rule_set, "line": deal.line} | query
    if position := deal.position:
        plain = plain_position(position.piles, position.hand)
        last = position.active + 1 if position.active != plain.active else ""
        query = {
            "last": last,
            "dealt": position.dealt if position.dealt != plain.dealt else "",
            "next": "" if position.turn is None else position.turn + 1,
        } | query
    return with_query(path_of(deal) + page, **query)


def permanent(table: Table, scene: Scene | None, page: str = "", **query: object) -> str:
    """Write the link to a step. This is a table's `address`, unless it is handed another."""
    shows_code = table.shows_code_in(scene)
    query["code"] = "" if shows_code == bool(scene and scene.shows_code) else int(shows_code)
    if not (table.lesson and scene):
        real = replace(table.real, address=permanent).here if table.real else ""
        return link_to(table.deal, page, **query, real=real, yours=table.yours)
    query["questions"] = "" if table.has_questions else 0
    name = f"lesson/{table.lesson.code}." if table.lesson.code else "rules/"
    return with_query(f"/{table.lesson.deals[scene].slug}/{name}{scene.slug}{page}", **query)


def slides_link(table: Table) -> str:
    """Write the link to a lesson's slides, or else to the one slide of a table."""
    if table.scene:
        return permanent(table, table.scene, slides=1)
    return permanent(table, None, step=table.step, ask=table.ask, point=table.point, slides=1)


def picture_link(table: Table, kind: str = "png", **query: object) -> str:
    """Write the link to a picture with the table's marks, and no choice that is still to come."""
    # An answer tells of the step that follows.
    told = table.deal.timeline[table.step + bool(table.asked and not table.is_open)]
    so_far = table.deal.with_line(line_up_to(told, table.deal.line))
    view = table.view if table.hides_match or table.view is View.PLAY else ""
    marks = {"step": table.step, "ask": table.ask, "point": table.point, "view": view}
    return link_to(so_far, f"/picture.{kind}", **query, **marks)


# Reading.


def presenters_served() -> Mapping[str, Presenter]:
    return cast(Mapping[str, Presenter], current_app.extensions["presenters"])


def presenter_named(slug: str) -> Presenter:
    found = presenters_served().get(slug)
    return found or abort(404, _("There is no game called %(text)s.", text=quoted(slug)))


def rule_set_named(presenter: Presenter, name: str) -> str:
    if name not in presenter.game.rule_sets:
        raise InputError("This game has no rule set called %(text)s.", text=quoted(name))
    return name


def no_link(text: str) -> InputError:
    return InputError("%(text)s is no link to a table or a round.", text=quoted(text))


def parts_of(text: str) -> tuple[str, dict[str, str]]:
    """Find a link's path and query in some text. A link means the same on every server."""
    starts = "|".join(map(re.escape, (*presenters_served(), "games")))
    found = re.search(rf"(?:^|/)((?:{starts})/[^?#\s]*)\??([^#\s]*)", text.strip())
    if not found:
        raise no_link(text)
    path, query = without_stray_marks(*without_run_on(unquote(found[1]), found[2]))
    return path, dict(parse_qsl(query))


def linked_deal(path: str, query: Query) -> Deal:
    if found := _linked_scene(path):
        return found[0].deals[found[1]]
    presenter, kind, name, page = _named_by(path)
    rule_set = (
        (presenter.unnamed_rules or presenter.game.usual_rules) if page == "play" else RULE_BOOK
    )
    source = _source_of(presenter, kind, name, query)
    deal = Deal(presenter, source, rule_set_named(presenter, query.get("rules") or rule_set))
    line = query.get("line", "")
    if line and not (deal.rules.offers_choice and set(line) <= {"0", *CHOICES}):
        raise InputError("%(text)s is not a list of choices for these rules.", text=quoted(line))
    return deal.with_line(line)


def table_of(deal: Deal, step: int = 0) -> Table:
    return Table(deal, deal.timeline[step], permanent)


def table_in(lesson: Lesson, scene: Scene) -> Table:
    """Give the first step of a scene."""
    return at_step(replace(table_of(lesson.deals[scene]), lesson=lesson), 0, scene=scene)


def linked_table(path: str, query: Query) -> Table:
    """Read the table that a link shows. A scene that asks opens with its question."""
    found = _linked_scene(path)
    table = table_in(*found) if found else table_of(linked_deal(path, query))
    if table.deal.position and not found and query.get("real"):
        real_path, real_query = parts_of(query["real"])
        table = replace(table, real=linked_table(real_path, real_query | {"real": ""}))
    return moved_by_query(table, query)


def table_at(link: str) -> Table:
    return linked_table(*parts_of(link))


def question_at(link: str) -> Asked | None:
    """Read the question that a class was asked at a link."""
    table = table_at(link)
    return at_step(table, table.step, REVEAL).asked


def moved_by_query(table: Table, query: Query) -> Table:
    """Move to the step, the question and the marks that a query asks for."""
    ask = query.get("ask", "")
    if not ASK.fullmatch(ask):
        raise InputError("%(text)s is not a way to ask a question.", text=quoted(ask))
    if "questions" in query:
        table = replace(table, has_questions=query["questions"] != "0")
    if "code" in query and table.presenter.pseudo_code():
        table = replace(table, shows_code=query["code"] == "1")
    table = asking_first(at_step(table, step_number(query.get("step", ""), table.steps[-1]), ask))
    table = replace(table, yours=checked_yours(query["yours"])) if "yours" in query else table
    return pointing_at(table, query["point"]) if "point" in query else table


def pictured_table(path: str, query: Query) -> Table:
    """Read a link that `picture_link` wrote."""
    table, view = moved_by_query(table_of(linked_deal(path, query)), query), query.get("view")
    return replace(table, view=View(view)) if view in (View.PLAY, View.SCENE) else table


def _named_by(path: str) -> tuple[Presenter, str, str, str]:
    """Split a path into its game, its kind, its name and any page under it."""
    if not re.match(DealPath.regex, path := path.removeprefix("/")):
        raise no_link(path)
    slug, kind, name, page, *_rest = (*path.split("/"), "")
    return presenter_named(slug), kind, name, page


def _linked_scene(path: str) -> tuple[Lesson, Scene] | None:
    presenter, kind, name, _page = _named_by(path)
    if kind == "rules":
        lesson = our_lesson(presenter, name)
    elif kind == "lesson":
        code, _dot, name = name.partition(".")
        lesson, name = lesson_of(lesson_in(code), presenters_served(), code), name or "1"
    else:
        return None
    scenes = {scene.slug: scene for scene in lesson.deals}
    if name not in scenes:
        abort(404, _("This lesson has no scene called %(text)s.", text=quoted(name)))
    return lesson, scenes[name]


def _source_of(presenter: Presenter, kind: str, name: str, query: Query) -> int | Cards | Position:
    if kind == "deal":
        return deal_number(name)
    if kind == "table":
        counts = (_count(query, one) for one in ("last", "dealt", "next"))
        return position_in(presenter.game.rules, name, *counts)
    if len(deck := cards_in(name)) != DECK_SIZE:
        raise InputError("A deck has 52 cards, but this link has %(found)d.", found=len(deck))
    return deck


def _count(query: Query, name: str) -> int | None:
    number = whole_number(text := query.get(name, ""))
    if text and number is None:
        raise InputError(
            "%(name)s is a whole number, and not %(text)s.", name=name, text=quoted(text)
        )
    return number
