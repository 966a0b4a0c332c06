"""What a picture costs, and what pictures cost other visitors."""

import itertools
from functools import partial
from statistics import mean

from benchmarks.harness import Server, Visitor, report, running, seconds, steps_beside
from benchmarks.steps import whole_games
from simulation.games import GAMES, TEN_TWENTY_THIRTY

DEALS = (168, 240, 10164, 630, 10, 11613, 313, 245)


def fetched(server: Server, links: list[str]) -> tuple[float, float]:
    """The mean wait in milliseconds, and the largest size in KB."""
    visitor, sizes = Visitor(server), []

    def fetch(link: str) -> None:
        sizes.append(len(visitor.get(link)))
        assert visitor.status == 200

    return 1000 * mean(seconds(partial(fetch, link)) for link in links), max(sizes) / 1000


def main() -> None:
    with running() as server:
        # The first pictures start the worker, and draw most of the cards that later ones paste.
        fetched(
            server,
            [
                f"/{game.slug}/deal/{n}/picture.{kind}?step=end"
                for game in GAMES
                for n in (1, 2)
                for kind in ("png", "gif")
            ],
        )
        visitor, steps = Visitor(server), whole_games(TEN_TWENTY_THIRTY, 1001)[:1000]
        step = 1000 * mean(seconds(partial(visitor.step, *one)) for one in steps)
        links = [f"/{game.slug}/deal/{n}/picture.png?step=117" for game in GAMES for n in DEALS]
        png, size = fetched(server, links)
        figure = (
            f"{png:.0f} ms against {step:.1f} ms for a step, {png / step:.0f} times; {size:.0f} KB"
        )
        report("A PNG", figure, png <= 60 * step and size <= 100, "at most 60, and 100 KB")
        gif, size = fetched(
            server, [f"/10-20-30/deal/{n}/picture.gif?from=5&step=95" for n in DEALS]
        )
        figure = f"{gif:.0f} ms, {gif / png:.1f} times a PNG; {size:.0f} KB"
        report(
            "A GIF of 90 steps", figure, gif <= 15 * png and size <= 500, "at most 15, and 500 KB"
        )

        unseen = itertools.count(20_000)

        def ask(visitor: Visitor) -> None:
            deal = next(unseen)
            visitor.get(f"/10-20-30/deal/{deal}/picture.{'png' if deal % 5 else 'gif'}?step=60")

        steps_beside("ten people asking for unseen pictures", server, ask, people=10)


if __name__ == "__main__":
    main()
