"""What makes a deal of 10-20-30 fair: thought wins it, and the rule book does not."""

from collections.abc import Iterator

from simulation.cards import Cards
from simulation.deals import numbered_deal
from simulation.game import FREE_CHOICE
from simulation.games import TEN_TWENTY_THIRTY
from simulation.playing.choices import last_pick, rivals
from simulation.playing.foresight import MOST_CARDS, best_of, prospects
from simulation.rules import Outcome
from simulation.ten_twenty_thirty import FreeChoice, TenTwentyThirty
from simulation.timeline import CHOICES, play

#: A clear choice has just one best triple.
FEWEST_CLEAR_CHOICES = 3


def is_fair(deck: Cards) -> bool:
    """Say whether the best triples win, however ties are broken, where the rule book does not."""
    *_, end = play(TenTwentyThirty(), deck)
    if end.ending and end.ending.outcome is Outcome.WIN:
        return False
    return all(clear >= FEWEST_CLEAR_CHOICES for clear in _clear_choices_in_wins(deck))


def _clear_choices_in_wins(deck: Cards, line: str = "", clear: int = 0) -> Iterator[int]:
    """Count the choices with one best triple, on each way of thought. A way that fails has none."""
    for moment in play(FreeChoice(), deck, line):
        if moment.position.dealt > MOST_CARDS:
            break
        if moment.ending and moment.ending.outcome is Outcome.WIN:
            yield clear
            return
        if len(moment.options) > 1 and moment.decisions == len(line):
            best = best_of(prospects(moment))
            for match in best:
                choice = CHOICES[moment.options.index(match)]
                yield from _clear_choices_in_wins(deck, line + choice, clear + (len(best) == 1))
            return
    yield 0


def fewest_choices_that_can_miss(deal: int, line: str = "") -> int:
    """Count the choices at which some match misses, on the way of thought that has fewest."""
    rules = TEN_TWENTY_THIRTY.rule_sets[FREE_CHOICE]
    for moment in play(rules, numbered_deal(deal), line):
        if len(moment.options) > 1 and moment.decisions == len(line):
            offered, best = rivals(rules, moment), best_of(prospects(moment))
            can_miss = any(last_pick(rules, deal, line + one).is_miss for one in offered)
            ways = (line + digit for digit, match in offered.items() if match in best)
            return can_miss + min(fewest_choices_that_can_miss(deal, way) for way in ways)
    return 0
