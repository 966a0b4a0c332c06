"""What is on the table: a game, a deck, a rule set and a line of choices. A link holds it all."""

from dataclasses import dataclass, replace

from cachetools import LRUCache, cached

from simulation.cards import Cards, doubled_and_missing, is_real_pack
from simulation.deals import numbered_deal
from simulation.game import RULE_BOOK
from simulation.rules import Position, Rules
from simulation.timeline import RULE_BOOK_CHOICE, Moment
from webapp.games.presenter import Presenter
from webapp.tables.replay import Replay
from webapp.web.language import _

#: This many steps are those of over 300 ordinary games, and take about 4 MB.
_STEPS_CACHED = 65_000
_CARDS_NAMED = 8


@dataclass(frozen=True)
class Deal:
    presenter: Presenter
    source: int | Cards | Position  #: a deal number, the deck itself, or a position to go on from
    rule_set: str = RULE_BOOK
    line: str = ""

    @property
    def slug(self) -> str:
        return self.presenter.game.slug

    @property
    def number(self) -> int | None:
        return self.source if isinstance(self.source, int) else None

    @property
    def position(self) -> Position | None:
        return self.source if isinstance(self.source, Position) else None

    @property
    def kind(self) -> str:
        """As its link has it."""
        return "deal" if self.number else "table" if self.position else "deck"

    @property
    def start(self) -> Cards | Position:
        return numbered_deal(self.source) if isinstance(self.source, int) else self.source

    @property
    def deck(self) -> Cards:
        """All of its cards."""
        start = self.start
        return sum(start.piles, start.hand) if isinstance(start, Position) else start

    @property
    def is_real_pack(self) -> bool:
        return bool(self.number) or is_real_pack(self.deck)

    @property
    def why_no_pack(self) -> str:
        doubled, missing = (
            " ".join(cards[:_CARDS_NAMED]) + "…" * (len(cards) > _CARDS_NAMED)
            for cards in doubled_and_missing(self.deck)
        )
        return _(
            "Not a real pack. Doubled: %(doubled)s. Missing: %(missing)s.",
            doubled=doubled,
            missing=missing,
        )

    @property
    def rules(self) -> Rules:
        return self.presenter.game.rule_sets[self.rule_set]

    @property
    def has_choices(self) -> bool:
        """Whether a player picks among matches, and it matters which."""
        return self.rules.offers_choice and not self.presenter.is_a_race

    @property
    def par(self) -> int | None:
        """The fewest cards dealt in any win, for a deal that Play offers."""
        pars = self.presenter.game.pars() if self.rules.offers_choice else {}
        return pars.get(self.number or 0)

    @property
    def timeline(self) -> Replay:
        return _replay_of(self)

    @property
    def name(self) -> str:
        if self.position:
            return _("A position")
        return _("Deal %(number)d", number=self.number) if self.number else _("Your own deck")

    def sentence(self, moment: Moment) -> str:
        """Say what happened in the step that led to one of its moments."""
        if moment.step or not self.position:
            return self.presenter.sentence(moment)
        if moment.ending:
            return _("In this position the game is over.")
        pile = self.presenter.pile_in_play(moment)
        if pile and moment.position.piles[pile - 1]:
            return _("The game goes on from here, with pile %(pile)d looked at first.", pile=pile)
        return _("The game goes on from here.")

    def with_line(self, line: str) -> "Deal":
        return replace(self, line=line.rstrip(RULE_BOOK_CHOICE))


@cached(LRUCache(_STEPS_CACHED, getsizeof=len), key=lambda deal: deal)
def _replay_of(deal: Deal) -> Replay:
    return Replay(deal.rules, deal.start, deal.line)
