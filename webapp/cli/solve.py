"""The command that solves a deal of 10-20-30 with free choice."""

from itertools import pairwise

import click

from simulation.deals import numbered_deal
from simulation.game import FREE_CHOICE
from simulation.games import TEN_TWENTY_THIRTY
from simulation.playing import solver
from simulation.timeline import play
from webapp.cli.options import DEAL_NUMBER, deal_link, note, write_lines


@click.command()
@click.argument("number", metavar="N", type=DEAL_NUMBER)
def solve(number: int) -> None:
    """Say whether deal N of 10-20-30 can be won with free choice, and how."""
    game, deck = TEN_TWENTY_THIRTY, numbered_deal(number)
    rules = game.rule_sets[FREE_CHOICE]
    solution = solver.solve(rules, deck)
    lines = [str(solution.verdict)]
    if solution.verdict is solver.Verdict.WINNABLE:
        for before, after in pairwise(play(rules, deck, solution.line)):
            if len(before.options) > 1 and after.step and (match := after.step.match):
                pattern, cards = match.kind.replace("-", " "), " ".join(match.cards)
                pile = after.position.active + 1
                lines.append(f"step {after.number}, pile {pile}: {pattern} ({cards})")
        lines.append(f"won after {solution.dealt} cards")
        lines.append(deal_link(game, number, rules=FREE_CHOICE, line=solution.line))
    write_lines(lines)
    note(f"searched {solution.searched:,} positions, knowing the order of the hand.")
