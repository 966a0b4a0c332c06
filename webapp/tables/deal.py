"""What is on the table: a game, a deck, a rule set and a line of choices. A link holds it all."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from urllib.parse import urlencode

from cachetools import LRUCache, cached
from flask import abort

from simulation import limits
from simulation.cards import DECK_SIZE, PACK, Cards, is_real_pack
from simulation.deals import numbered_deal
from simulation.games import RULE_BOOK
from simulation.messages import InputError, quoted, thousands
from simulation.rules import Rules
from simulation.timeline import RULE_BOOK_CHOICE, Timeline, play
from webapp.games.lessons import Scene
from webapp.games.presenter import Presenter
from webapp.language import _
from webapp.params import deal_number
from webapp.site import site
from webapp.workers import politely

#: A moment takes under a kilobyte, and this many hold over 400 ordinary games at once.
CACHED_MOMENTS = 90_000
#: Games longer than this take turns, so that many at once cannot fill the memory.
LONG_GAME_STEPS = 2_000


@dataclass(frozen=True)
class Deal:
    presenter: Presenter
    source: int | Cards  #: a deal number, or the deck itself
    rule_set: str = RULE_BOOK
    line: str = ""

    @property
    def slug(self) -> str:
        return self.presenter.game.slug

    @property
    def number(self) -> int | None:
        return self.source if isinstance(self.source, int) else None

    @property
    def deck(self) -> Cards:
        return numbered_deal(self.source) if isinstance(self.source, int) else self.source

    @property
    def is_real_pack(self) -> bool:
        return bool(self.number) or is_real_pack(self.deck)

    @property
    def rules(self) -> Rules:
        return self.presenter.game.rule_sets[self.rule_set]

    @cached_property
    def timeline(self) -> Timeline:
        return timeline_of(self)

    @property
    def name(self) -> str:
        return _("Deal %(number)d", number=self.number) if self.number else _("Your own deck")

    @cached_property
    def path(self) -> str:
        end = f"deal/{self.number}" if self.number else f"deck/{''.join(self.deck)}"
        return f"/{self.slug}/{end}"

    def link(self, page: str = "", **query: object) -> str:
        """The permanent link, or that of a page under it such as "/play"."""
        if self.rule_set != RULE_BOOK:
            query = {"rules": self.rule_set, "line": self.line} | query
        # Step links are made several times in every step, and need no escaping.
        if query.keys() == {"step"}:
            return f"{self.path}{page}?step={query['step']}"
        encoded = urlencode({name: value for name, value in query.items() if value != ""})
        return self.path + page + (f"?{encoded}" if encoded else "")

    def with_line(self, line: str) -> "Deal":
        return replace(self, line=line.rstrip(RULE_BOOK_CHOICE))


@cached(LRUCache(CACHED_MOMENTS, getsizeof=len))
def timeline_of(deal: Deal) -> Timeline:
    playing = politely(islice(play(deal.rules, deal.deck, deal.line), limits.STEPS_ON_TABLE + 1))
    moments = tuple(islice(playing, LONG_GAME_STEPS))
    if not moments[-1].ending:
        with site().long_games.turn():
            moments += tuple(playing)
    if not moments[-1].ending:
        raise InputError(
            "This game runs past %(limit)s steps, the limit for the table. "
            "On the command line, patience judge can play it.",
            limit=thousands(limits.STEPS_ON_TABLE),
        )
    return moments


def presenter_named(slug: str) -> Presenter:
    if slug not in site().presenters:
        abort(404, _("There is no game called %(text)s.", text=quoted(slug)))
    return site().presenters[slug]


def linked_deal(path: str, query: Mapping[str, str]) -> Deal:
    """The reverse of `Deal.link`."""
    slug, kind, name = path.removeprefix("/").split("/")
    presenter = presenter_named(slug)
    if scene := linked_scene(path):
        return Deal(presenter, scene.deal)
    source = deal_number(name) if kind == "deal" else linked_deck(name)
    rule_set = query.get("rules") or RULE_BOOK
    if rule_set not in presenter.game.rule_sets:
        raise InputError("This game has no rule set called %(text)s.", text=quoted(rule_set))
    deal = Deal(presenter, source, rule_set)
    line = query.get("line", "")
    if line and not (deal.rules.offers_choice and line.isascii() and line.isdigit()):
        raise InputError("%(text)s is not a line of choices for these rules.", text=quoted(line))
    return deal.with_line(line) if line else deal


def linked_scene(path: str) -> Scene | None:
    slug, kind, name = path.removeprefix("/").split("/")
    if kind != "rules":
        return None
    scenes = {scene.slug: scene for scene in presenter_named(slug).lesson}
    if name not in scenes:
        abort(404, _("This lesson has no scene called %(text)s.", text=quoted(name)))
    return scenes[name]


def stored_deal(path: str, rule_set: str, line: str) -> Deal:
    return linked_deal(path, {"rules": rule_set, "line": line})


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
