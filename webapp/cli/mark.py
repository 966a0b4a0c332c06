"""The command that marks a whole course's outputs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from simulation import limits
from simulation.game import Game
from simulation.judging.large_inputs import judged_quickly
from simulation.judging.reader import no_decks
from simulation.judging.words import decoded
from webapp.cli.options import BadInput, decks_from, game_argument, write_verdict

if TYPE_CHECKING:
    from simulation.judging.marking import Mark


@click.command()
@game_argument
@click.argument("input_file", metavar="INPUT", type=click.File("rb"))
@click.argument(
    "outputs",
    metavar="OUTPUT...",
    nargs=-1,
    required=True,
    type=click.Path(readable=False, path_type=Path),
)
@click.option(
    "--csv",
    "sheet",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the rows to this file too.",
)
def mark(game: Game, input_file: BinaryIO, outputs: tuple[Path, ...], sheet: Path | None) -> None:
    """Check many outputs, or folders of them. Exit 0 if all are right, 1 if not."""
    import csv

    from simulation.judging import marking

    truth = list(judged_quickly(game, list(decks_from(input_file, game))))
    if not truth:
        raise no_decks()
    not_outputs = {
        Path(str(path)).resolve() for path in (getattr(input_file, "name", ""), sheet) if path
    }
    paths = [path for given in outputs for path in _files_in(given, not_outputs)]
    if not paths:
        raise BadInput("There are no files to mark.")

    def marked(path: Path) -> Mark:
        name = "".join(letter if letter.isprintable() else "?" for letter in str(path))
        most = limits.RUN_BYTES + 100 * len(truth)
        try:
            with path.open("rb") as file:
                data = file.read(most + 1)
        except OSError:
            return marking.Mark(name, marking.UNREADABLE)
        if len(data) > most:
            return marking.Mark(name, marking.TOO_LARGE)
        return marking.mark(game, truth, name, "".join(decoded([data])))

    marks = list(map(marked, paths))
    rows = [
        [str("" if cell is None else cell) for cell in row] for row in (marking.HEADINGS, *marks)
    ]
    if sheet:
        with sheet.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows([marking.as_text_cell(name), *rest] for name, *rest in rows)
    right = sum(one.is_correct for one in marks)
    summary = [f"{count:5}  {misreading}" for misreading, count in marking.commonest(marks)]
    total = f"{right} of {len(marks)} outputs are right in all {len(truth)} decks."
    write_verdict([*_in_columns(rows), "", total, *summary], right == len(marks))


def _files_in(path: Path, not_outputs: set[Path]) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [
        found
        for found in sorted(path.rglob("*"))
        if not (found.is_dir() or found.is_fifo() or found.resolve() in not_outputs)
        and not any(part.startswith(".") for part in found.relative_to(path).parts)
    ]


def _in_columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
