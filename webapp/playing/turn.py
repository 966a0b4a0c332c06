"""All that a player's table says about her game at one moment."""

from dataclasses import dataclass, replace
from functools import cached_property

from flask import url_for

from simulation.playing.advice import BadChoice
from webapp.playing.daily import link_unless_done
from webapp.playing.moves import had_a_chance
from webapp.playing.played_game import PlayedGame, Remark
from webapp.playing.reasons import Preview, choices_made, preview
from webapp.playing.searches import searches
from webapp.playing.warnings import choice_checker, warning_about
from webapp.rounds.days import date_of, visitors_date
from webapp.rounds.record import Record, visitors_record
from webapp.store import games
from webapp.tables.links import presenters_served
from webapp.tables.scores import Score
from webapp.tables.table import Table
from webapp.web.language import _
from webapp.web.sharing import SharedLink, shared


def challenge_to(game: PlayedGame, made: Score | None) -> SharedLink:
    return shared(replace(game, beat=made).link_to_start())


@dataclass(frozen=True)
class Turn:
    game: PlayedGame
    remark: Remark | None = None
    bad_choice: BadChoice | None = None
    theirs: PlayedGame | None = None  #: another browser's game, of which this is a copy

    @classmethod
    def checked(
        cls, game: PlayedGame, remark: Remark | None, theirs: PlayedGame | None = None
    ) -> "Turn":
        """Make the turn, with a warning if her last choice was a bad one."""
        bad_choice = choice_checker().bad_choice_in(game)
        if bad_choice and (not remark or remark.kind == "note"):
            remark = warning_about(game, bad_choice)
        return cls(game, remark, bad_choice, theirs)

    @property
    def is_plain(self) -> bool:
        """Whether it tells of nothing but the table, as it would for any other player."""
        game = self.game
        return not (self.remark or self.bad_choice or game.moment.ending or game.attempt.later)

    @cached_property
    def table(self) -> Table:
        return self.game.table(self.remark)

    @cached_property
    def preview(self) -> Preview:
        return preview(self.game) if self.game.is_at_a_choice else []

    @property
    def announces_a_choice(self) -> bool:
        return self.game.is_at_a_choice and self._tone in ("", "note")

    @property
    def waits_to_be_read(self) -> bool:
        moment = self.game.moment
        return self._tone == "verdict" and not (moment.options or moment.ending or self.bad_choice)

    @property
    def next_hint(self) -> str:
        return "hint-cards" if self.game.is_at_a_choice or self._tone == "hint" else "hint-pile"

    @property
    def is_timed(self) -> bool:
        return self.game.is_clock_running and not self.bad_choice

    @property
    def awaits_a_match(self) -> bool:
        """Quick play takes for her a match that has no rival."""
        game = self.game
        return len(game.moment.options) > (game.quick and game.deal.has_choices)

    @property
    def _tone(self) -> str:
        return self.remark.kind if self.remark else ""

    # Once the game is over.

    @property
    def had_a_chance(self) -> bool:
        return had_a_chance(self.game, searches)

    @cached_property
    def challenge(self) -> SharedLink:
        return challenge_to(self.game, self.game.score if self.game.is_whole else None)

    @property
    def choices(self) -> list[tuple[str, str, str]]:
        return choices_made(self.game)

    @property
    def record(self) -> Record | None:
        # Only a page knows a visitor's own date, which may be ahead of the server's.
        day = max(filter(None, (date_of(self.game.began_on), visitors_date())))
        return visitors_record(self._winner, day) if self._winner else None

    @property
    def what_next(self) -> tuple[str, str]:
        """The words and the link of the day's other game, if it is still to be played."""
        deal, day = self.game.deal, date_of(self.game.day)
        for other in presenters_served().values():
            if self._winner and day and (link := link_unless_done(other, day, self._winner)):
                return _("Next: %(game)s", game=other.name), link
        return _("Play another"), url_for("playing.new_game", game=deal.slug, rules=deal.rule_set)

    @cached_property
    def _winner(self) -> str | None:
        """The owner of a stored game that was won from its start."""
        game = self.game
        row = games.get(game.id) if game.id and game.score and game.is_whole else None
        return row.owner if row else None
