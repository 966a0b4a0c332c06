"""A teacher's lesson as one word of a link. Links are permanent, so this format can only grow.

It is a JSON list of any title and then the `PackedScene`s. That is packed by zlib, whose checksum
shows up a damaged link, and written in URL-safe base 64.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping, Sequence
from string import ascii_letters
from typing import Any, NamedTuple, get_type_hints

from simulation import limits
from simulation.cards import PACK, Cards
from simulation.deals import LAST_DEAL
from simulation.messages import InputError, Message, printable, thousands
from simulation.positions import position_in, word_for
from simulation.rules import Position, Rules
from simulation.timeline import CHOICES
from webapp.games.lessons import Scene
from webapp.games.presenter import Presenter
from webapp.tables.code import YOURS
from webapp.tables.deal import Deal
from webapp.tables.lesson import Lesson
from webapp.tables.quiz import QUIZZES

_DECK_OR_POSITION = re.compile(r"[a-zA-Z]{52}|[\w-]{1,130} [0-9]{1,2} [0-9]{1,7}( [0-9]{1,2})?")
_MOST_BYTES = 100_000
#: Room in the link for the site's address, the game, the scene and its step.
_AROUND_THE_CODE = 150


class PackedScene(NamedTuple):
    game: str
    #: A number, a deck with a letter for each card, or "POSITION LAST DEALT" and perhaps " NEXT".
    deal: int | str
    rule_set: str
    line: str
    first: int
    steps: int
    asks: bool
    hand_face_up: bool
    shows_match: bool
    caption: str
    point: str = ""
    compares: bool = False
    shows_code: bool = False
    rule: int | None = None
    yours: str = ""
    quiz: str = ""

    @classmethod
    def of(cls, deal: Deal, scene: Scene, caption: str) -> "PackedScene":
        source = deal.number or "".join(ascii_letters[PACK.index(card)] for card in deal.deck)
        if position := deal.position:
            source = f"{word_for(position)} {position.active + 1} {position.dealt}"
            source += "" if position.turn is None else f" {position.turn + 1}"
        return cls(
            deal.slug, source, deal.rule_set, deal.line, caption=caption, **_shared_fields(scene)
        )


_TYPES = tuple(get_type_hints(PackedScene).values())
_DEFAULTS = tuple(PackedScene._field_defaults.values())


def _shared_fields(scene: Scene | PackedScene) -> dict[str, Any]:
    names = set(Scene._fields) & set(PackedScene._fields) - {"deal"}
    return {name: getattr(scene, name) for name in names}


class PackedLesson(NamedTuple):
    scenes: list[PackedScene]
    title: str = ""


def code_of(scenes: Sequence[PackedScene], title: str = "") -> str:
    cut = -len(_DEFAULTS)
    rows = [one[:cut] if one[cut:] == _DEFAULTS else one for one in scenes]
    text = json.dumps([title, *rows] if title else rows, ensure_ascii=False, separators=(",", ":"))
    return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def longest_code() -> int:
    return limits.LESSON_LINK_CHARACTERS - _AROUND_THE_CODE


def check_limits(scenes: Sequence[PackedScene], code: str) -> None:
    """A link that is read has the same limits as one that is written."""
    if any(len(scene.caption) > limits.CAPTION_CHARACTERS for scene in scenes):
        raise InputError(
            "A caption has at most %(limit)d characters.", limit=limits.CAPTION_CHARACTERS
        )
    if len(code) > longest_code() or len(scenes) > limits.LESSON_SCENES:
        raise _too_full()


def _too_full() -> InputError:
    return InputError(
        "The lesson is too full. Its link holds %(limit)s characters and %(scenes)d scenes at "
        "most, and a caption %(caption)d characters. Shorten a caption, or remove a scene.",
        limit=thousands(limits.LESSON_LINK_CHARACTERS),
        scenes=limits.LESSON_SCENES,
        caption=limits.CAPTION_CHARACTERS,
    )


def lesson_in(code: str) -> PackedLesson:
    check_limits([], code)
    lesson = draft_in(code)
    check_limits(lesson.scenes, code)
    if not lesson.scenes or len(lesson.title) > limits.NAME_CHARACTERS:
        raise damaged()
    return lesson


def draft_in(code: str) -> PackedLesson:
    """A stored draft may be too long for a link."""
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(urlsafe_b64decode(code + "=="), _MOST_BYTES)
        if len(text) == _MOST_BYTES:
            raise _too_full()
        rows = list(json.loads(text))
        title = printable(rows.pop(0)) if rows and isinstance(rows[0], str) else ""
        scenes = [PackedScene(*fields) for fields in rows]
        if not (unpacker.eof and all(map(_is_sound, scenes))):
            raise damaged()
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise damaged() from None
    return PackedLesson(scenes, title)


def damaged() -> InputError:
    return InputError(
        "This lesson’s link is cut short or damaged. Ask its author for the whole of it: "
        "a mail program may have broken it over several lines."
    )


def _is_sound(scene: PackedScene) -> bool:
    if not all(map(isinstance, scene, _TYPES)) or isinstance(scene.deal, bool):
        return False
    if isinstance(scene.deal, int):
        is_a_deal = 1 <= scene.deal <= LAST_DEAL
    else:
        is_a_deal = bool(_DECK_OR_POSITION.fullmatch(scene.deal))
    # JSON can hold half of a character, which no page can.
    return (
        is_a_deal
        and 0 <= scene.first <= limits.STEPS_ON_TABLE
        and set(scene.line) <= {"0", *CHOICES}
        and 0 <= scene.steps <= limits.SCENE_STEPS
        and scene.quiz in ("", *QUIZZES)
        and bool(YOURS.fullmatch(scene.yours))
        and bool(f"{scene.caption}.".encode())
    )


def lesson_of(packed: PackedLesson, presenters: Mapping[str, Presenter], code: str) -> Lesson:
    deals = {}
    title = (
        Message("%(text)s", text=packed.title) if packed.title else Message("A teacher’s lesson")
    )
    for number, one in enumerate(packed.scenes, 1):
        presenter = presenters.get(one.game)
        if not presenter or one.rule_set not in presenter.game.rule_sets:
            raise InputError("This lesson has a game or rules that this server does not.")
        deal = Deal(presenter, _source(presenter.game.rules, one.deal), one.rule_set, one.line)
        text = Message("%(text)s", text=one.caption)
        scene = Scene(str(number), deal.number or 0, title=title, text=text, **_shared_fields(one))
        deals[scene] = deal
    return Lesson(deals, code, packed.title)


def _source(rules: Rules, deal: int | str) -> int | Cards | Position:
    if isinstance(deal, str) and " " in deal:
        word, *counts = deal.split()
        return position_in(rules, word, *map(int, counts))
    return deal if isinstance(deal, int) else tuple(PACK[ascii_letters.index(at)] for at in deal)
