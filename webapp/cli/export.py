"""The command that saves a deal, a lesson or a round as one file."""

from pathlib import Path

import click

from webapp.cli.own_files import refuse_to_overwrite
from webapp.cli.pages import drawing_pages, language_option


@click.command()
@click.argument("link")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), required=True)
@language_option
def export(link: str, output: Path, language: str) -> None:
    """Save a deal, a replay, a lesson or a round as one HTML file that needs no server.

    LINK is its link, whole or as a path, such as "/10-20-30/deal/10?step=40".
    """
    from webapp.export.files import file_of, to_be_saved

    refuse_to_overwrite(output)
    with drawing_pages(language):
        output.write_bytes(file_of(to_be_saved(link)).html.encode())
