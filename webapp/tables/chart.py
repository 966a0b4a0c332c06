"""The shape of a whole game, as the scrubber shows it. x counts steps."""

from typing import NamedTuple

from webapp.tables.deal import Deal

#: More points or marks than this could not be told apart.
_MOST_POINTS = 400


class Chart(NamedTuple):
    last: int
    highest: int
    heights: list[tuple[int, int]]  #: a step, and the height there
    matches: list[int]


def chart_of(deal: Deal) -> Chart:
    timeline = deal.timeline
    last, stride = timeline[-1], len(timeline) // _MOST_POINTS + 1
    heights = [
        (m.number, deal.presenter.charted(m.position)) for m in (*timeline[:-1:stride], last)
    ]
    matches = {step // stride: step for step in timeline.matches}
    return Chart(
        last=max(1, last.number),
        highest=max(1, *(height for _, height in heights)),
        heights=heights,
        matches=list(matches.values()),
    )
