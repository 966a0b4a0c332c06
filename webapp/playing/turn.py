"""All that a player's table says about her game at one moment."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from flask import url_for

from simulation.playing.choices import rivals
from simulation.playing.foresight import Prospect
from simulation.timeline import line_up_to
from webapp.games.names import card_name
from webapp.playing.daily import link_unless_done
from webapp.playing.played_game import PlayedGame, Remark
from webapp.playing.result import Result
from webapp.rounds.days import date_of
from webapp.tables.links import presenters_served
from webapp.tables.table import Table, View
from webapp.tables.taps import write_places
from webapp.web.language import _
from webapp.web.visitors import visitor


class Option(NamedTuple):
    """One match of a choice."""

    digit: str
    cards: str  #: as a tap names them
    prospect: Prospect
    has_missed: bool


@dataclass(frozen=True)
class Turn:
    game: PlayedGame
    remark: Remark | None = None
    theirs: PlayedGame | None = None  #: another browser's game, of which this is a copy
    is_brisk: bool = False  #: whether matches that have no rival are taken for her

    @property
    def is_plain(self) -> bool:
        """Whether it tells of nothing but the table, as it would for any other player."""
        return not (self.remark or self.game.is_over or self.game.attempt.later)

    @property
    def is_passing(self) -> bool:
        """Whether it is only watched, on the way to her next choice."""
        return self.is_brisk and not (self.remark or self.game.is_at_a_choice or self.game.is_over)

    @cached_property
    def table(self) -> Table:
        return self.game.table(self.remark, View.WATCH if self.is_passing else View.PLAY)

    @cached_property
    def options(self) -> list[Option]:
        game = self.game
        if not game.is_at_a_choice:
            return []
        seen = {one.match: one for one in game.deal.presenter.game.prospects(game.moment)}
        before = line_up_to(game.moment, game.deal.line)
        missed = [line for line in game.picked if game.pick(line).is_miss]
        return [
            Option(digit, write_places(match.places), seen[match], before + digit in missed)
            for digit, match in rivals(game.deal.rules, game.moment).items()
            if match in seen
        ]

    @property
    def sentence(self) -> str:
        moment, table = self.game.moment, self.table
        if self.remark:
            return self.remark.text
        if self.game.is_stopped:
            return _("Two misses lose the game.")
        if self.game.score:
            return table.presenter.ending(moment)
        if self.game.is_at_a_choice:
            if len({one.prospect.wait for one in self.options}) == 1:
                return _("By the cards on show, these are as good as one another.")
            return _("Which lets this pile match again soonest?") if self.options else ""
        if self.is_passing and not table.match:
            return _("Dealing to your next choice. Tap to hurry.")
        if moment.options and moment.step and not moment.step.match:
            # The step's own sentence may say that there was no match, and now there is one.
            pile = moment.step.dealt_to[-1]
            card = card_name(moment.position.piles[pile][-1])
            return _("The %(card)s goes on pile %(pile)d.", card=card, pile=pile + 1)
        return table.sentence

    @property
    def waits_to_be_read(self) -> bool:
        return self._tone == "verdict" and not (self.game.moment.options or self.game.is_over)

    @property
    def next_hint(self) -> str:
        """With no match to point to, Hint says whether the game can still be won."""
        game = self.game
        if not game.moment.options and game.deal.rules.offers_choice:
            return "solve"
        return "hint-cards" if game.is_at_a_choice or self._tone == "hint" else "hint-pile"

    @property
    def _tone(self) -> str:
        return self.remark.kind if self.remark else ""

    # Once the game is over.

    @cached_property
    def result(self) -> Result:
        return Result(self.theirs) if self.theirs else Result(self.game, self._owner)

    @property
    def what_next(self) -> tuple[str, str]:
        """The words and the link of the main button."""
        deal, day = self.game.deal, date_of(self.game.day)
        if self.theirs:
            return _("Play this deal"), replace(self.theirs, beat=self.theirs.best).link_to_start()
        for other in presenters_served().values():
            if self._owner and day and (link := link_unless_done(other, day, self._owner)):
                return _("Next: %(game)s", game=other.name), link
        return _("Play another"), url_for("playing.new_game", game=deal.slug, rules=deal.rule_set)

    @property
    def _owner(self) -> str:
        return visitor() if self.game.id else ""
