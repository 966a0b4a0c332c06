"""Playing a game to its end without a page, for tests of several players."""

from simulation.playing.foresight import best_of, prospects
from tests.visitor import inside
from webapp.rounds.links import linked_play
from webapp.tables.links import parts_of
from webapp.tables.taps import write_places


def moment_of(visitor):
    link = visitor.page.one("#here")["value"]

    def read():
        deal, step, *_claims = linked_play(*parts_of(link))
        return deal, deal.timeline[step]

    return inside(visitor.client.application, read)


def play_on(visitor, moves=10_000, **form):
    """Take the best match, or deal, until the game ends."""
    for _ in range(moves):
        if visitor.page.outcome:
            break
        deal, moment = moment_of(visitor)
        matches = best_of(prospects(moment)) if deal.par and moment.options else moment.options
        cards = write_places(matches[0].places) if matches else ""
        assert visitor.move("take" if cards else "deal", cards, **form).status == 200
    return visitor.page
