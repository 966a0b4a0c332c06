"""The command that plays many deals and gives the odds."""

import json
from collections.abc import Iterator

import click

from simulation import fast_extra
from simulation.deals import deal_range, pieces
from simulation.game import Game
from simulation.odds.records import records_in
from simulation.odds.survey import READABLE_PIECE, piece_size, tally_of
from simulation.odds.tally import Tally
from webapp.cli.options import DEAL_NUMBER, game_argument, note, write_lines

INTERRUPTED = 130


@click.command()
@game_argument
@click.option("--deals", type=DEAL_NUMBER, required=True, help="How many deals to play.")
@click.option("--first", type=DEAL_NUMBER, default=1, show_default=True, help="The first of them.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
@click.pass_context
def survey(context: click.Context, game: Game, deals: int, first: int, as_json: bool) -> None:
    """Play numbered deals and count the outcomes. Ctrl-C gives the figures so far."""

    from tqdm import tqdm

    numbers, tally = deal_range(first, deals), Tally()
    if deals > READABLE_PIECE and not fast_extra.is_installed():
        note(f"this is hundreds of times quicker with the fast extra: {fast_extra.HOW_TO_GET_IT}")
    try:
        with tqdm(total=deals, unit=" deals", unit_scale=True, leave=False, disable=None) as bar:
            for piece in pieces(numbers, piece_size(game)):
                tally += tally_of(game, piece)
                bar.update(len(piece))
    except KeyboardInterrupt:
        note(f"stopped after {tally.deals:,} of {deals:,} deals.")
    if tally.deals:
        write_lines(
            [json.dumps(figures(game, first, tally))] if as_json else table(game, first, tally)
        )
    context.exit(0 if tally.deals == deals else INTERRUPTED)


def figures(game: Game, first: int, tally: Tally) -> dict[str, object]:
    return {
        "game": game.slug,
        "first": first,
        "deals": tally.deals,
        "outcomes": {outcome: tally.outcomes[outcome] for outcome in game.outcomes},
        "intervals": {outcome: tally.share(outcome).interval for outcome in game.outcomes},
        "piles": {piles: cell.deals for piles, cell in tally.spread("piles").items()},
        "records": {
            record.key: {record.measure: value, "deal": deal}
            for record, (value, deal) in records_in(game, tally).items()
        },
    }


def table(game: Game, first: int, tally: Tally) -> Iterator[str]:
    yield f"{game.slug}, deals {first:,} to {first + tally.deals - 1:,}"
    for outcome in game.outcomes:
        share = tally.share(outcome)
        low, high = share.interval
        yield f"{outcome:8} {share.part:13,} {share.estimate:9.4%}   95%: {low:.4%} to {high:.4%}"
    for record, (value, deal) in records_in(game, tally).items():
        yield f"{record.key.replace('_', ' ')}: deal {deal} ({record.measure}: {value:,})"
