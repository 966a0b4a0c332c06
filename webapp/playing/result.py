"""How a finished game went, and the text that tells a friend."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from flask import url_for

from simulation.playing.choices import Pick
from simulation.timeline import line_up_to
from webapp.playing.played_game import PlayedGame
from webapp.rounds.days import date_of, round_name, visitors_date
from webapp.rounds.record import visitors_record
from webapp.tables.links import link_to
from webapp.tables.scores import Score, medal, medal_names
from webapp.web.language import _
from webapp.web.sharing import SharedLink, shared

#: Each has a shape of its own, for those who cannot tell the colours apart.
_SIGNS = {"best": "✅", "other": "🟨", "miss": "❌"}
_MEDALS = "🥇🥈🥉"


class Square(NamedTuple):
    kind: str
    link: str  #: to that choice, with the reason


@dataclass(frozen=True)
class Result:
    game: PlayedGame
    owner: str = ""  #: of a stored game, where it is she who is looking

    @property
    def score(self) -> Score | None:
        """The one to beat. An earlier release let a win be undone, so it may not be the last."""
        return self.game.best

    @cached_property
    def squares(self) -> list[Square]:
        """One for each choice that had one best match or was missed, by what she picked first."""
        game = self.game
        if not game.deal.par:
            return []
        choices = game.deal.timeline[game.attempt.stops[0] : game.attempt.step + 1]
        lines = (self._first_picked(m.decisions) for m in choices if game.is_a_choice(m))
        return [
            Square(
                kind, url_for("playing.choice", link=link_to(game.deal.with_line("")), line=line)
            )
            for line in lines
            if (kind := _kind_of(game.pick(line)))
        ]

    def _first_picked(self, decision: int) -> str:
        game = self.game
        taken = line_up_to(game.moment, game.deal.line)[: decision + 1]
        here = [line for line in game.picked if line[:-1] == taken[:decision]]
        return next((line for line in here if game.pick(line).better), here[0] if here else taken)

    @cached_property
    def days_in_a_row(self) -> int:
        # Only a page knows a visitor's own date, which may be ahead of the server's.
        today = max(date_of(self.game.began_on) or date.min, visitors_date())
        return visitors_record(self.owner, today).days_in_a_row if self.owner else 0

    @property
    def challenge(self) -> SharedLink:
        """The link to the same deal, with her score and none of her moves."""
        game, beat = self.game, self.game.rank(self.score) if self.score else None
        if game.day:
            return shared(url_for("playing.daily", game=game.deal.slug, date=game.day, beat=beat))
        return shared(replace(game, beat=self.score).link_to_start())

    @property
    def text(self) -> str:
        """What goes before that link. Only a game that is on her record has any."""
        game, days = self.game, self.days_in_a_row
        if not (self.owner and game.has_ended):
            return ""
        name = round_name(game.day) if game.day else game.deal.name
        run = _("Days in a row: %(days)d", days=days) if days else ""
        helped = _("Hints: %(hints)d", hints=game.hints) if game.hints else ""
        lines = (
            f"{game.deal.presenter.name} · {name}",
            "".join(_SIGNS[square.kind] for square in self.squares),
            " · ".join(filter(None, (self._summed_up, helped, run))),
        )
        return "\n".join(filter(None, lines))

    @property
    def _summed_up(self) -> str:
        score, deal = self.score, self.game.deal
        if not score:
            return _("Not won")
        if deal.presenter.is_a_race:
            won = medal(score, deal)
            return (
                score.time if won is None else f"{_MEDALS[won]} {medal_names()[won]} {score.time}"
            )
        if deal.par:
            return _("%(cards)d cards, par %(par)d", cards=score.cards, par=deal.par)
        return _("%(cards)d cards", cards=score.cards)


def _kind_of(pick: Pick) -> str | None:
    if pick.better:
        return "miss"
    return pick.best and ("best" if pick.digit == pick.best else "other")
