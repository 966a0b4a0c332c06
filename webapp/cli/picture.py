"""The command that writes a picture of a deal."""

from pathlib import Path

import click

from simulation.game import Game
from webapp.cli.options import DEAL_NUMBER, BadInput, game_argument


@click.command()
@game_argument
@click.argument("number", metavar="N", type=DEAL_NUMBER)
@click.option("--step", help='A step, or "end".  [default: 0, or the end for a GIF]')
@click.option("--from", "first", type=click.IntRange(0), help="The first step of a GIF.")
@click.option("--light", is_flag=True, help="On white, for print.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), required=True)
def picture(
    game: Game, number: int, step: str | None, first: int | None, light: bool, output: Path
) -> None:
    """Write a picture of deal N, as SVG, PNG or GIF by the file's ending."""
    from webapp.games import presenter_of
    from webapp.pictures import making
    from webapp.tables.deal import Deal
    from webapp.tables.links import table_of
    from webapp.web.params import step_number

    kind = output.suffix.lower().removeprefix(".")
    if kind not in making.TYPES:
        raise BadInput("The file's name must end in .svg, .png or .gif.")
    deal = Deal(presenter_of(game), number)
    last = step_number(step or ("end" if kind == "gif" else "0"), len(deal.timeline) - 1)
    output.write_bytes(making.picture(table_of(deal, last), kind, light, first))
