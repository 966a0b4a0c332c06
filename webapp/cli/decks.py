"""Commands that read or write judge input."""

import sys
from itertools import islice
from typing import BinaryIO

import click

from simulation.deals import deal_range, numbered_deal
from simulation.game import Game
from simulation.judging import judge as judging
from simulation.judging import trace as tracing
from simulation.judging.large_inputs import judge_file
from simulation.judging.packs import LAST_SEED, pack_of
from simulation.judging.reader import read_decks
from simulation.judging.words import blocks_of, decoded
from simulation.timeline import play
from webapp.cli.options import DEAL_NUMBER, BadInput, game_argument, note, write, write_lines


@click.command()
@game_argument
@click.argument("file", type=click.File("rb"), default="-")
def judge(game: Game, file: BinaryIO) -> None:
    """Turn judge input into judge output. Without FILE, read standard input."""
    write(judge_file(game, file, note))


@click.command()
@game_argument
@click.argument("number", metavar="N", type=DEAL_NUMBER)
@click.option("--count", type=click.IntRange(1), default=1, help="How many deals, from N on.")
def deal(game: Game, number: int, count: int) -> None:
    """Write numbered deals as judge input."""
    write(game.format.deck(numbered_deal(n)).encode() for n in deal_range(number, count))
    write_lines([game.format.end_mark])


@click.command()
@game_argument
@click.argument("file", type=click.File("rb"), default="-")
@click.option(
    "--deck", type=click.IntRange(1, sys.maxsize), default=1, help="Which deck of the input."
)
def trace(game: Game, file: BinaryIO, deck: int) -> None:
    """Write one line for each step of a deck, with the piles and the hand."""
    decks = read_decks(decoded(blocks_of(file)), game.format, note)
    cards = next(islice(decks, deck - 1, None), None)
    if not cards:
        raise BadInput(f"The input has no deck {deck}.")
    write_lines(tracing.trace(game.format, judging.within_limit(play(game.rules, cards), deck)))


@click.command()
@game_argument
@click.option(
    "--seed", type=click.IntRange(0, LAST_SEED), help="Any number, for a pack of your own."
)
def pack(game: Game, seed: int | None) -> None:
    """Write a test pack. A seed gives the same pack in every release."""
    write([game.format.input(pack_of(game, seed)).encode()])
