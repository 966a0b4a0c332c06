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
    reply: Remark | None = None  #: to her last move
    theirs: PlayedGame | None = None  #: another browser's game, of which this is a copy

    @cached_property
    def bad_choice(self) -> BadChoice | None:
        return choice_checker().bad_choice_in(self.game)

    @cached_property
    def remark(self) -> Remark | None:
        if self.bad_choice and (not self.reply or self.reply.kind == "note"):
            return warning_about(self.game, self.bad_choice)
        return self.reply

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
    def markers(self) -> dict[str, object]:
        """What the page's script needs to know, as attributes. None leaves one out."""
        game, moment = self.game, self.game.moment
        is_taken_for_her = game.quick and game.deal.has_choices and len(moment.options) == 1
        flags = {
            "data-quick": game.quick,
            "data-clock": game.is_clock_running and not self.bad_choice,
            "data-match": moment.options and not is_taken_for_her,
        }
        return {name: "" for name, is_set in flags.items() if is_set} | {
            "data-post": game.address,
            "data-revision": game.revision,
            "data-turn": f"{game.id or game.link_to_start().partition('?')[0]} {moment.number}",
            "data-leads-to": (self.remark and self.remark.leads_to) or None,
            "data-slips": game.slips,
            "data-hints": game.hints,
            "data-ms": int(1000 * game.seconds),
            "data-active": game.deal.presenter.pile_in_play(moment) or "",
        }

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
