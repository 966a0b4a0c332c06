"""Prints simulation/playing/further.txt: the fair deals that are no day's, and hold a real test."""

from simulation.playing.short_wins import DAYS, with_pars
from tools.fairness import fewest_choices_that_can_miss

FEWEST_THAT_CAN_MISS = 3

if __name__ == "__main__":
    for number, par in list(with_pars("fair.txt").items())[DAYS:]:
        if fewest_choices_that_can_miss(number) >= FEWEST_THAT_CAN_MISS:
            print(number, par)
