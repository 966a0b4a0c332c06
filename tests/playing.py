"""Ways through a game of 10-20-30, for tests that play one."""

from simulation.deals import numbered_deal
from simulation.playing.foresight import best_of, prospects
from simulation.ten_twenty_thirty import FreeChoice
from simulation.timeline import play

RULES = FreeChoice()


def choices_by_thought(number):
    """Each choice of one who takes the first of the best matches, with the line that led to it."""
    line = ""
    while True:
        moments = play(RULES, numbered_deal(number), line)
        moment = next((m for m in moments if m.options[1:] and m.decisions == len(line)), None)
        if not moment:
            return
        yield moment, line
        line += str(moment.options.index(best_of(prospects(moment))[0]) + 1)


def line_by_thought(number):
    return "".join(
        str(moment.options.index(best_of(prospects(moment))[0]) + 1)
        for moment, _ in choices_by_thought(number)
    )
