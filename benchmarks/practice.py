"""What a round costs beside a step, and how the deals that Play offers go for one who guesses."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import partial
from itertools import islice
from random import Random
from statistics import mean, median

from benchmarks.harness import Server, Visitor, report, running
from benchmarks.steps import whole_games
from simulation.deals import LAST_DEAL, numbered_deal
from simulation.game import FREE_CHOICE, Game
from simulation.games import GAMES, TEN_TWENTY_THIRTY
from simulation.playing.short_wins import DAYS, FAIR_FROM, of_the_day
from simulation.rules import Outcome
from simulation.timeline import play

ROUNDS = 60
SEEDS = range(4)
DAILY = [of_the_day(FAIR_FROM + timedelta(day)) for day in range(DAYS)]


def cost(server: Server, requests: Iterable[Callable[[], object]]) -> float:
    """The server's processor time for one, in milliseconds."""
    before = server.cpu_seconds()
    count = len([request() for request in requests])
    return 1000 * (server.cpu_seconds() - before) / count


def rounds_of(game: Game, server: Server) -> None:
    """No round uses the fast extra, whether or not it is installed."""
    visitor = Visitor(server)

    def links(first: int) -> list[str]:
        return [f"/{game.slug}/round/{first + n}?level={n % 3 + 1}" for n in range(ROUNDS)]

    steps = iter(whole_games(game, 1001))
    for link in links(500):
        visitor.get(link)
        visitor.post(f"{link}&at=1", cards="none")
    low, high = (
        cost(server, [partial(visitor.get, link) for link in links(first)])
        for first in (1, LAST_DEAL - ROUNDS)
    )
    pairs = []
    for at in range(1, 11):
        for link in links(1):
            visitor.get(link)
        answer = cost(
            server, [partial(visitor.post, f"{link}&at={at}", cards="none") for link in links(1)]
        )
        step = cost(server, [partial(visitor.step, *one, game.slug) for one in islice(steps, 200)])
        pairs.append((answer, step))
    answer, step = map(mean, zip(*pairs, strict=True))
    figure = (
        f"{low:.1f} ms, and {high:.1f} ms for the last rounds, against {step:.1f} ms for a step"
    )
    report(f"Opening a round of {game.slug}", figure, max(low, high) <= 10 * step, "at most 10")
    figure = f"{answer:.2f} ms against {step:.2f} ms, {answer / step:.2f} times"
    report(f"An answer in {game.slug}", figure, answer <= 1.5 * step, "at most 1.5")


def wins_at_random(deal: int, chance: Random) -> bool:
    for moment in play(TEN_TWENTY_THIRTY.rule_sets[FREE_CHOICE], numbered_deal(deal)):
        # The game takes the first of its options, so this makes the choice for it.
        chance.shuffle(moment.options)
    return moment.ending is not None and moment.ending.outcome is Outcome.WIN


def guessing() -> None:
    deals = DAILY
    share = mean(wins_at_random(deal, Random(deal + seed)) for deal in deals for seed in SEEDS)
    cards = median(TEN_TWENTY_THIRTY.pars()[deal] for deal in deals)
    figure = f"wins {share:.1%} of {len(deals):,} deals; the median shortest win is {cards} cards"
    report("Choosing at random", figure, share < 1 / 3, "under a third")


if __name__ == "__main__":
    with running() as ours:
        for each in GAMES:
            rounds_of(each, ours)
    guessing()
