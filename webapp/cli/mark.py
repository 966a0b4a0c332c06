"""The command that marks a whole course."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from simulation import limits
from simulation.game import Game
from simulation.judging.judge import Judged
from simulation.judging.large_inputs import judged_quickly
from simulation.judging.reader import no_decks
from simulation.judging.words import lines_with_words
from simulation.messages import Message
from webapp.cli.check import from_the_start, rereadable
from webapp.cli.options import BadInput, decks_from, game_argument, language_option, write_verdict

if TYPE_CHECKING:
    from simulation.judging.course import Marked
    from simulation.judging.submissions import Submission

_A_FILE = click.Path(dir_okay=False, path_type=Path)
#: The others say no more, where a row is known by its file.
_COLUMNS_PRINTED = 5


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
@click.option("--csv", "sheet", type=_A_FILE, help="Write the rows to this file too.")
@click.option("--xlsx", "workbook", type=_A_FILE, help="The same, as a workbook.")
@click.option(
    "--feedback",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a page for each student into this folder.",
)
@click.option("--no-decks", is_flag=True, help="Leave the decks and the replay out of those pages.")
@language_option
@click.option("--run", "command", metavar="COMMAND", help='Run each program, as in "python {}".')
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=limits.RUN_SECONDS,
    show_default=True,
    help="The seconds that each program may take.",
)
def mark(
    game: Game,
    input_file: BinaryIO,
    outputs: tuple[Path, ...],
    sheet: Path | None,
    workbook: Path | None,
    feedback: Path | None,
    no_decks: bool,
    language: str,
    command: str | None,
    timeout: float,
) -> None:
    """Check many outputs, or folders or zip files of them. Exit 0 if all are right, 1 if not.

    An export from Moodle or Canvas gives one row for each student. With --run, students' programs
    run as you, with no sandbox.
    """
    from tqdm import tqdm

    from simulation.judging.course import is_named, sheet_of
    from simulation.judging.marking import failures
    from webapp.cli.own_files import refuse_to_overwrite
    from webapp.export.names import file_names
    from webapp.web.spreadsheets import csv_of, workbook_of

    if command and "{}" not in command:
        raise BadInput('COMMAND needs {} where the program goes, as in "python {}".')
    if sheet and workbook and sheet.absolute() == workbook.absolute():
        raise BadInput("--csv and --xlsx name the same file.")
    students = _students(
        outputs, [getattr(input_file, "name", ""), sheet, workbook, feedback], command
    )
    pages = (
        [feedback / name for name in file_names((s.name, s.id) for s in students)]
        if feedback
        else []
    )
    for path in filter(None, (sheet, workbook, *pages)):
        refuse_to_overwrite(path)

    given = rereadable(input_file, click.get_current_context())
    truth = _truth(game, given)
    marker = _marker(game, truth, given, command, timeout)
    course = list(map(marker, tqdm(students, unit="student", leave=False, disable=None)))
    rows = sheet_of(course)
    if sheet:
        sheet.write_bytes(csv_of(rows).encode())
    if workbook:
        workbook.write_bytes(workbook_of({"Marks": rows}))
    if feedback:
        _write_feedback(game, course, len(truth), feedback, not no_decks, language)
    marks = [one.review.mark for one in course]
    right = sum(one.is_correct for one in marks)
    summary = [f"{count:5}  {cause}" for cause, count in failures(marks)]
    total = f"{right} of {len(marks)} outputs are right in all {len(truth)} decks."
    table = _in_columns(rows if is_named(course) else [row[:_COLUMNS_PRINTED] for row in rows])
    write_verdict([*table, "", total, *summary], right == len(marks))


def _students(
    paths: Sequence[Path], left_out: Sequence[object], command: str | None
) -> list[Submission]:
    from simulation.judging.submissions import submissions_in
    from webapp.cli.course_files import files_in

    others = {os.path.realpath(str(path)) for path in left_out if path}
    files = (file for path in paths for file in files_in(path, others))
    students = submissions_in(files, by_program=bool(command))
    if not students:
        raise BadInput("There are no files to mark.")
    return students


def _truth(game: Game, given: BinaryIO) -> list[Judged]:
    truth = list(judged_quickly(game, list(decks_from(given, game))))
    if not truth:
        raise no_decks()
    return truth


def _marker(
    game: Game, truth: list[Judged], given: BinaryIO, command: str | None, seconds: float
) -> Callable[[Submission], Marked]:
    from simulation.judging.course import Handed, handed_in, marked
    from simulation.judging.findings import Finding
    from simulation.judging.handed_files import UNREADABLE_ERRORS
    from simulation.judging.marking import UNREADABLE
    from webapp.cli.course_files import check_that_it_starts, program_of, run_program

    lines = lines_with_words(from_the_start(given))
    if not command:
        most = limits.RUN_BYTES + 100 * len(truth)
        return lambda student: marked(game, truth, handed_in(student, most), lines)
    check_that_it_starts(command)

    def run(student: Submission) -> Marked:
        def row(file: str, text: str | Message) -> Marked:
            return marked(game, truth, Handed(student.name, student.id, [(file, text)]), lines)

        try:
            if not (program := program_of(student, command)):
                return row("", Message("No program"))
            ran, text = run_program(command, program, student.files, given, seconds, len(truth))
        except UNREADABLE_ERRORS:
            return row("", UNREADABLE)
        found = row(program.own_name, text if text.strip() else Message("No output"))
        if not ran.failure:
            return found
        failure = Message("%(text)s", text=ran.failure)
        told = [
            Finding(failure, None, "\n".join(ran.errors.splitlines()[-3:])),
            *found.review.findings[found.review.mark.is_correct :],
        ]
        return found._replace(
            review=found.review._replace(
                mark=found.review.mark._replace(verdict=failure), findings=told
            )
        )

    return run


def _write_feedback(
    game: Game, course: list[Marked], decks: int, folder: Path, with_decks: bool, language: str
) -> None:
    from webapp.export.feedback import feedback_for
    from webapp.export.packing import drawing_in
    from webapp.tables.links import presenter_named

    folder.mkdir(parents=True, exist_ok=True)
    with drawing_in(language):
        for name, html in feedback_for(presenter_named(game.slug), course, decks, with_decks):
            (folder / name).write_bytes(html.encode())


def _in_columns(sheet: Sequence[Sequence[object]]) -> Iterator[str]:
    rows = [list(map(str, row)) for row in sheet]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
