"""Reading a link into values. It is done once, where a request comes in."""

from collections.abc import Mapping
from urllib.parse import parse_qsl

from flask import abort
from werkzeug.routing import BaseConverter

from simulation.cards import DECK_SIZE, PACK, Cards
from simulation.game import RULE_BOOK
from simulation.messages import InputError, quoted
from simulation.timeline import CHOICES
from webapp.games.lessons import Scene
from webapp.games.presenter import Presenter
from webapp.tables.asking import ASK_VALUES
from webapp.tables.deal import Deal
from webapp.tables.lesson import Lesson, our_lesson
from webapp.tables.lesson_codes import lesson_of, written_in
from webapp.tables.stage import Stage
from webapp.web.language import _
from webapp.web.params import deal_number, step_number
from webapp.web.site import site


class DealPath(BaseConverter):
    """GAME/deal/N, GAME/deck/CARDS, GAME/rules/SCENE or GAME/lesson/CODE.N, not yet read."""

    regex = "[^/]+/(?:deal|deck|rules|lesson)/[^/]+"
    part_isolating = False


def presenters_served() -> Mapping[str, Presenter]:
    return site().presenters


def presenter_named(slug: str) -> Presenter:
    found = presenters_served().get(slug)
    return found or abort(404, _("There is no game called %(text)s.", text=quoted(slug)))


def rule_set_named(presenter: Presenter, name: str) -> str:
    if name not in presenter.game.rule_sets:
        raise InputError("This game has no rule set called %(text)s.", text=quoted(name))
    return name


def linked_deal(path: str, query: Mapping[str, str]) -> Deal:
    """The reverse of `Deal.link`."""
    slug, kind, name = path.removeprefix("/").split("/")
    presenter = presenter_named(slug)
    if found := _linked_lesson(path):
        return found[0].deals[found[1]]
    source = deal_number(name) if kind == "deal" else linked_deck(name)
    deal = Deal(presenter, source, rule_set_named(presenter, query.get("rules") or RULE_BOOK))
    line = query.get("line", "")
    if line and not (deal.rules.offers_choice and set(line) <= {"0", *CHOICES}):
        raise InputError("%(text)s is not a list of choices for these rules.", text=quoted(line))
    return deal.with_line(line) if line else deal


def _linked_lesson(path: str) -> tuple[Lesson, Scene] | None:
    slug, kind, name = path.removeprefix("/").split("/")
    if kind == "rules":
        lesson = our_lesson(presenter_named(slug))
    elif kind == "lesson":
        code, _dot, name = name.partition(".")
        lesson, name = lesson_of(written_in(code), presenters_served(), code), name or "1"
    else:
        return None
    scenes = {scene.slug: scene for scene in lesson.deals}
    if name not in scenes:
        abort(404, _("This lesson has no scene called %(text)s.", text=quoted(name)))
    return lesson, scenes[name]


def linked_deck(text: str) -> Cards:
    letters = text.upper().replace("10", "T")
    deck = tuple(letters[start : start + 2] for start in range(0, len(letters), 2))
    for number, card in enumerate(deck, 1):
        if card not in PACK:
            raise InputError(
                "Card %(number)d of this link, %(text)s, is not a card.",
                number=number,
                text=quoted(card),
            )
    if len(deck) != DECK_SIZE:
        raise InputError("A deck has 52 cards, but this link has %(found)d.", found=len(deck))
    return deck


def linked_stage(path: str, query: Mapping[str, str], page: str = "") -> Stage:
    """The reverse of `Stage.here`."""
    return _exactly(path, query, page).asking_first()


def _exactly(path: str, query: Mapping[str, str], page: str = "") -> Stage:
    if found := _linked_lesson(path):
        lesson, scene = found
        return stage_within(lesson.deals[scene], scene, query, page, lesson)
    return stage_within(linked_deal(path, query), None, query, page)


def stage_within(
    deal: Deal,
    scene: Scene | None,
    query: Mapping[str, str],
    page: str = "",
    lesson: Lesson | None = None,
) -> Stage:
    """The step and the question that a query asks for."""
    step = step_number(query.get("step", ""), len(deal.timeline) - 1)
    return Stage(deal, step, scene, ask_in(query), page, lesson)


def ask_in(query: Mapping[str, str]) -> str:
    ask = query.get("ask", "")
    if ask not in ASK_VALUES:
        raise InputError("%(text)s is not a way to ask a question.", text=quoted(ask))
    return ask


def stage_at(link: str) -> Stage:
    """Just what a stored link showed."""
    path, _, query = link.partition("?")
    return _exactly(path, dict(parse_qsl(query)))
