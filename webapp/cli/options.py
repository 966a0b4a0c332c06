"""What the commands share."""

import errno
import os
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from simulation import limits
from simulation.cards import Cards
from simulation.deals import LAST_DEAL
from simulation.game import Game
from simulation.games import GAMES_BY_NAME
from simulation.messages import Message

DEAL_NUMBER = click.IntRange(1, LAST_DEAL)

game_argument = click.argument(
    "game",
    metavar="GAME",
    type=click.Choice(list(GAMES_BY_NAME), case_sensitive=False),
    callback=lambda context, parameter, name: GAMES_BY_NAME[name],
)
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=limits.RUN_SECONDS,
    show_default=True,
    help="The seconds that a program may take.",
)


class BadInput(click.ClickException):
    exit_code = 2


def note(message: Message | str) -> None:
    click.echo(f"Note: {message}", err=True)


def deal_link(game: Game, source: int | Cards, **query: object) -> str:
    from webapp.games import presenter_of
    from webapp.tables.deal import Deal
    from webapp.tables.links import link_to

    return link_to(Deal(presenter_of(game), source), "", **query)


def write(pieces: Iterable[bytes]) -> None:
    """Write bytes, so that line ends are the same on every system, and before any error shows."""
    try:
        try:
            sys.stdout.buffer.writelines(pieces)
        finally:
            sys.stdout.buffer.flush()
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            # That is how Windows says that the reader has gone.
            raise BrokenPipeError(errno.EPIPE, error.strerror) from error
        raise


def write_lines(lines: Iterable[str]) -> None:
    write(f"{line}\n".encode() for line in lines)


def write_verdict(lines: Iterable[str], is_right: bool) -> None:
    """Write, and exit with the verdict, even if the reader has stopped listening."""
    try:
        write_lines(lines)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    click.get_current_context().exit(0 if is_right else 1)


def _default_database() -> Path:
    from platformdirs import user_data_path

    return user_data_path("patience-table", appauthor=False) / "patience.sqlite3"


database_option = click.option(
    "--db",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    default=_default_database,
    envvar="PATIENCE_DB",
    show_envvar=True,
    help="The SQLite file.  [default: in your data folder]",
)


def _language_named(context: click.Context, option: click.Parameter, name: str) -> str:
    from webapp.web import language

    spoken = language.favourite(name)
    if not name.lower().startswith(spoken.short_tag):
        raise BadInput(f"The languages are {' and '.join(language.LANGUAGES)}.")
    return spoken.tag


language_option = click.option(
    "--language",
    default="en",
    show_default=True,
    callback=_language_named,
    help="The language of the pages, such as zh.",
)
