"""The command that saves a deal, a lesson or a round as one file."""

from pathlib import Path

import click

from webapp.cli.options import BadInput, language_option

_OURS = '<meta name="generator" content="Patience Table">'


@click.command()
@click.argument("link")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), required=True)
@language_option
def export(link: str, output: Path, language: str) -> None:
    """Save a deal, a replay, a lesson or a round as one HTML file that needs no server.

    LINK is its link, whole or as a path, such as "/10-20-30/deal/10?step=40".
    """
    from werkzeug.exceptions import HTTPException

    from webapp.export.files import file_of, to_be_saved
    from webapp.export.packing import drawing_in

    there = output.read_text("utf-8", "replace") if output.is_file() else ""
    if there and _OURS not in there:
        raise BadInput(f"{output} exists, and is no earlier result of ours. Name another file.")
    try:
        with drawing_in("en"):
            presenter, shown = to_be_saved(link)
    except HTTPException as error:
        raise BadInput(str(error.description)) from error
    if "/play" in link or "/daily/" in link:
        click.echo("The file is a replay. It can be watched, but not played.", err=True)
    output.write_bytes(file_of(presenter, shown, language).html.encode())
