"""The `patience` command.

A command imports the web app, and anything else that is slow to load, only as it runs.
"""

import click

from simulation.messages import InputError
from webapp.cli import backup, check, decks, export, mark, picture, serve, solve, survey
from webapp.cli.options import BadInput


class Patience(click.Group):
    def invoke(self, context: click.Context) -> object:
        try:
            return super().invoke(context)
        except InputError as error:
            raise BadInput(str(error)) from error
        except BrokenPipeError:
            raise  # for Click, which ends quietly
        except OSError as error:
            cause = error.strerror or str(error)
            raise BadInput(f"{cause}: {error.filename}" if error.filename else cause) from error


@click.group(
    cls=Patience,
    commands=[
        serve.serve,
        backup.backup,
        backup.restore,
        decks.judge,
        decks.deal,
        decks.trace,
        check.check,
        mark.mark,
        decks.pack,
        picture.picture,
        export.export,
        solve.solve,
        survey.survey,
    ],
)
@click.version_option(package_name="patience-table")
def main() -> None:
    """Play, watch and teach 10-20-30 (UVa 246) and Shuffling Patience (UVa 178).

    GAME is 10-20-30 or 246, or shuffling-patience or 178.
    """


main.add_command(decks.pack, "test-pack")
