"""Commands that read or write judge input."""

from typing import BinaryIO

import click

from simulation import judge as judging
from simulation.deals import numbered_deal
from simulation.games import Game
from webapp.cli.options import (
    DEAL_NUMBER,
    deal_range,
    decks_from,
    game_argument,
    write,
    write_lines,
)


@click.command()
@game_argument
@click.argument("file", type=click.File("rb"), default="-")
def judge(game: Game, file: BinaryIO) -> None:
    """Turn judge input into judge output. Without FILE, read standard input."""
    write_lines(judging.judge(game, decks_from(file, game)))


@click.command()
@game_argument
@click.argument("number", metavar="N", type=DEAL_NUMBER)
@click.option("--count", type=click.IntRange(1), default=1, help="How many deals, from N on.")
def deal(game: Game, number: int, count: int) -> None:
    """Write numbered deals as judge input."""
    write(game.format.deck(numbered_deal(n)).encode() for n in deal_range(number, count))
    write_lines([game.format.end_mark])
