"""The command that marks a whole course."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import click

from simulation.checking.review import SAMPLED
from simulation.game import Game
from simulation.marking.files import OUR_OWN, File, check_encoding
from simulation.marking.programs import with_their_parts
from simulation.marking.rows import Course, failures, marked
from simulation.marking.sheet import sheet_of, workbook_sheets
from simulation.marking.submissions import Submission, canvas_students, layout_of, submissions_in
from webapp.cli.check import key_and_text
from webapp.cli.course_files import files_in
from webapp.cli.keeping import write_file, write_folder
from webapp.cli.options import (
    BadInput,
    game_argument,
    language_option,
    note,
    timeout_option,
    write_verdict,
)
from webapp.cli.programs import Runner, marked_by_running
from webapp.cli.running import Task, most_bytes
from webapp.web.spreadsheets import csv_of, workbook_of

_A_FILE = click.Path(dir_okay=False, path_type=Path)
#: The columns that are not printed when rows are named by file, since they would add nothing.
_ID_AND_FILE = (5, 6)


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
@click.option("--no-decks", is_flag=True, help="Leave decks and all lines out of those pages.")
@language_option
@click.option("--only", default="*", metavar="PATTERN", help='Mark only such files, as in "*.out".')
@click.option(
    "--site",
    type=click.Choice(["canvas"], case_sensitive=False),
    help="Say that the export is from this site. One from Moodle needs no option.",
)
@click.option(
    "--zip-encoding",
    default="utf-8",
    metavar="NAME",
    help="The encoding of the names in a zip file that does not say, such as gbk.",
)
@click.option("--run", "command", metavar="COMMAND", help='Run each program, as in "python {}".')
@click.option("--no-sandbox", is_flag=True, help="Run them with your rights, and not confined.")
@timeout_option
def mark(
    game: Game,
    input_file: BinaryIO,
    outputs: tuple[Path, ...],
    sheet: Path | None,
    workbook: Path | None,
    feedback: Path | None,
    no_decks: bool,
    language: str,
    only: str,
    site: str | None,
    zip_encoding: str,
    command: str | None,
    no_sandbox: bool,
    timeout: float,
) -> None:
    """Check many outputs, or folders or zip files of them. Exit 0 if all are right, 1 if not.

    Each file gets a row, or each student of an export from Moodle or, with --site, from Canvas.
    Only an output with one answer for each deck, and nothing else, gets a count.
    """
    from tqdm import tqdm

    if command and not ("{}" in command or "*." in command):
        raise BadInput('COMMAND needs {} where the program goes, as in "python {}".')
    if sheet and workbook and sheet.absolute() == workbook.absolute():
        raise BadInput("--csv and --xlsx name the same file.")
    key, text = key_and_text(game, input_file)
    check_encoding(zip_encoding)
    files = [
        file._replace(open=OUR_OWN) if _is_a_result(file, sheet, workbook, feedback) else file
        for path in outputs
        for file in files_in(path, zip_encoding)
    ]
    given = [Path(str(getattr(input_file, "name", ""))), *outputs]
    _refuse_to_replace(filter(None, (sheet, workbook)), given, files)
    found = _submissions(files, is_canvas=site == "canvas")
    handed = list(with_their_parts(found)) if command else found
    with tqdm(handed, unit="student", leave=False, disable=None) as each:
        if command:
            task = Task(text, len(key), timeout)
            with closing(Runner(command, task, is_confined=not no_sandbox)) as runner:
                course = marked_by_running(key, each, runner, only)
        else:
            course = marked(key, each, lambda file: file.text(most_bytes(len(key))), only)
    if not course.rows:
        raise BadInput("\n".join(["There are no files to mark.", *_not_marked(course)]))

    if sheet:
        write_file(sheet, csv_of(sheet_of(course)).encode())
    if workbook:
        write_file(workbook, workbook_of(workbook_sheets(course)))
    if feedback:
        _write_feedback(game, course, len(key), feedback, not no_decks, language)
    are_right = all(row.review.is_correct for row in course.rows)
    write_verdict(_report_lines(course, len(key)), are_right)


def _submissions(files: list[File], is_canvas: bool) -> list[Submission]:
    found = submissions_in(files, is_canvas)
    note(layout_of(one.student for one in found))
    if not is_canvas and canvas_students(files):
        note("If this is an export from Canvas, give --site canvas.")
    return found


def _is_a_result(
    file: File, sheet: Path | None, workbook: Path | None, feedback: Path | None
) -> bool:
    """Say whether this very command writes a file, or has kept it as a copy of one."""
    path = Path(re.sub(r"\.replaced-[\d-]+", "", os.path.realpath(file.path)))
    place = {".csv": sheet, ".xlsx": workbook}.get(path.suffix)
    if re.search(r"feedback(-\d+)?\.html\Z", path.name):
        place, path = feedback, path.parent
    return place is not None and place.resolve() == path


def _refuse_to_replace(targets: Iterable[Path], given: list[Path], files: list[File]) -> None:
    handed = (file.path for file in files if file.open != OUR_OWN)
    work = {os.path.realpath(path) for path in (*given, *handed)}
    for path in targets:
        if os.path.realpath(path) in work:
            raise BadInput(f"{path} is one of the files that were given. Name another.")


def _write_feedback(
    game: Game, course: Course, decks: int, folder: Path, with_decks: bool, language: str
) -> None:
    from webapp.export.feedback import feedback_for, pages_of
    from webapp.export.packing import drawing_in
    from webapp.games import presenter_of

    with drawing_in(language):
        pages = feedback_for(presenter_of(game), pages_of(course.rows), decks, with_decks)
        write_folder(folder, ((name, html.encode()) for name, html in pages))


def _report_lines(course: Course, decks: int) -> Iterator[str]:
    columns = [
        [str(cell) for cell in column]
        for at, column in enumerate(zip(*sheet_of(course), strict=True))
        if (course.is_named or at not in _ID_AND_FILE) and (at < 5 or any(column[1:]))
    ]
    widths = [max(map(len, column)) for column in columns]
    for row in zip(*columns, strict=True):
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
    yield from _not_marked(course)
    yield from [f"\n{SAMPLED}"] * course.is_sampled
    right = sum(row.review.is_correct for row in course.rows)
    yield f"\n{right} of {len(course.rows)} outputs are right in all {decks} decks."
    yield from (f"{count:5}  {cause}" for cause, count in failures(course.rows))


def _not_marked(course: Course) -> Iterator[str]:
    for reason, names in course.not_marked.items():
        yield f"\nNot marked. {reason}:"
        yield from (f"  {name}" for name in names)
