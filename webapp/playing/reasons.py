"""What was on show at a choice, in words."""

from simulation.cards import rank_label
from simulation.playing.advice import Adviser, BadChoice
from simulation.playing.foresight import Prospect, best_of
from simulation.timeline import Moment
from webapp.games.names import added
from webapp.playing.played_game import PlayedGame
from webapp.tables.deal import Deal
from webapp.web.language import _


def adviser_for(deal: Deal) -> Adviser:
    return Adviser(deal.rules, deal.start, deal.line, deal.presenter.game.prospects)


def ends_of(prospect: Prospect) -> list[str]:
    """Give the ranks that a match leaves, without the middle of a long pile."""
    ranks = list(map(rank_label, prospect.left))
    return ranks if len(ranks) <= 4 else [*ranks[:2], "…", *ranks[-2:]]


def what_follows(deal: Deal, prospect: Prospect, subject: str) -> str:
    assert prospect.then
    values = {
        "match": subject,
        "left": "\xa0".join(ends_of(prospect)),
        "card": rank_label(prospect.then.cards[-1]),
        "total": deal.presenter.total(prospect.then.cards),
    }
    return [
        _("%(match)s leaves %(left)s, which makes %(total)d at once.", **values),
        _("%(match)s leaves %(left)s, and the %(card)s that comes next makes %(total)d.", **values),
        _(
            "%(match)s leaves %(left)s, and the %(card)s that comes second makes %(total)d.",
            **values,
        ),
        _(
            "%(match)s leaves %(left)s, and the %(card)s that comes third makes %(total)d.",
            **values,
        ),
    ][int(prospect.wait)]


def why_it_was_bad(deal: Deal, bad: BadChoice) -> str:
    if not bad.reason:
        return _("That could not be seen from the cards on show.")
    has_one_other = len(deal.timeline[bad.step].options) == 2
    return what_follows(
        deal, bad.reason, _("The other match") if has_one_other else _("Another match")
    )


def choices_made(game: PlayedGame) -> list[tuple[str, str, str]]:
    """Go over a player's choices: for each, its kind, the cards taken and a comment."""
    hers = game.deal.timeline[game.attempt.stops[0] : game.attempt.step]
    return [
        _gone_over(game.deal, m)
        for m in hers
        if len(m.options) > 1 and game.deal.presenter.game.prospects(m)
    ]


def _gone_over(deal: Deal, moment: Moment) -> tuple[str, str, str]:
    step, seen = deal.timeline[moment.number + 1].step, deal.presenter.game.prospects(moment)
    assert step
    assert step.match
    cards, best = added(step.match.cards), best_of(seen)
    if step.match not in best:
        return "worse", cards, _("Another would match again sooner.")
    if len(best) > 1:
        return "even", cards, _("As good as any on show.")
    return (
        "best",
        cards,
        [
            _("Best: it matched again at once."),
            _("Best: the next card on show fits."),
            _("Best: the second card on show fits."),
            _("Best: the third card on show fits."),
        ][int(min(one.wait for one in seen))],
    )


Preview = list[tuple[str, list[str], Prospect]]


def preview(game: PlayedGame) -> Preview:
    """Give each match of a choice a name that tells it from the others, and what it leaves."""
    presenter, moment = game.deal.presenter, game.moment
    seen = presenter.game.prospects(moment)
    names = [added(one.match.cards) for one in seen]
    if len(set(names)) < len(names):
        names = [presenter.match_name(moment, one.match) for one in seen]
    return [(name, ends_of(one), one) for name, one in zip(names, seen, strict=True)]
