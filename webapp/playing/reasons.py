"""What was on show at a choice, in words."""

from simulation.cards import rank_label
from simulation.playing.choices import Pick
from simulation.playing.foresight import MOST_CARDS, Prospect
from webapp.games.names import added
from webapp.tables.deal import Deal
from webapp.web.language import _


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


def about_a_miss(deal: Deal, pick: Pick) -> str:
    if not pick.better:
        return _(
            "That cannot win in %(limit)d cards. It could not be seen, so it costs nothing.",
            limit=MOST_CARDS,
        )
    other = _("The other match") if len(pick.seen) == 2 else _("Another match")
    return _("A miss. %(reason)s", reason=what_follows(deal, pick.better, other))


def about_a_pick(deal: Deal, pick: Pick) -> str:
    """Say afterwards how good a pick was, where it missed or one match was best."""
    if pick.better or not pick.best:
        return about_a_miss(deal, pick)
    best = pick.seen[pick.best]
    reason = what_follows(deal, best, _("Taking %(cards)s", cards=added(best.match.cards)))
    if pick.digit == pick.best:
        said = _("You took the best match. %(reason)s", reason=reason)
    else:
        said = _("Another match looked better than yours. %(reason)s", reason=reason)
    unlucky = _("Yours could not win, but nothing on show told you so.")
    return _("%(one)s %(other)s", one=said, other=unlucky) if pick.is_miss else said
