"""The command that checks a solution's output."""

from collections.abc import Iterator
from typing import BinaryIO

import click

from simulation.checking.diagnosis import doubt_about, worth_listing
from simulation.checking.key import AnswerKey
from simulation.checking.review import Review, after_failure, reviewed
from simulation.game import Game
from simulation.judging.large_inputs import judged_quickly
from simulation.judging.reader import no_decks, read_decks
from simulation.judging.words import lines_with_words, output_in, text_in
from webapp.cli.options import (
    BadInput,
    deal_link,
    game_argument,
    note,
    timeout_option,
    write_verdict,
)
from webapp.cli.running import Task, run_solution, unconfined, was_not_found


@click.command()
@game_argument
@click.argument("input_file", metavar="INPUT", type=click.File("rb"))
@click.argument("output_file", metavar="[OUTPUT]", type=click.File("rb"), required=False)
@click.option("--run", "command", metavar="COMMAND", help="Check what this prints, given INPUT.")
@timeout_option
def check(
    game: Game,
    input_file: BinaryIO,
    output_file: BinaryIO | None,
    command: str | None,
    timeout: float,
) -> None:
    """Check a solution's output. Exit 0 if it is right, 1 if not.

    Either file may be -, for standard input. COMMAND runs as you, with no sandbox.
    """

    if (output_file is None) == (command is None):
        raise BadInput("Give either OUTPUT or --run COMMAND.")
    if input_file is output_file:
        raise BadInput("Only one of INPUT and OUTPUT can be standard input.")
    key, text = key_and_text(game, input_file)
    if output_file:
        review = reviewed(key, output_in(output_file.read()))
        write_verdict(_report_lines(game, review), review.is_correct)
    assert command is not None
    ran = run_solution(unconfined(command), Task(text, len(key), timeout))
    if was_not_found(command, ran):
        raise BadInput(f"The command could not be run: {ran.errors.strip()}")
    review = reviewed(key, ran.output)
    lines = list(_report_lines(game, after_failure(review, ran.failure) if ran.failure else review))
    if ran.failure:
        errors = [f"  stderr: {line}" for line in ran.errors.splitlines()]
        lines[:1] = [f"{ran.failure}, after {review.answers} of {len(key)} answers.", *errors]
    write_verdict(lines, review.is_correct and not ran.failure)


def key_and_text(game: Game, file: BinaryIO) -> tuple[AnswerKey, str]:
    """Read an input, and judge it."""
    text = text_in(file.read())
    if not (decks := list(read_decks([text], game.format, note))):
        raise no_decks()
    return AnswerKey(game, list(judged_quickly(game, decks)), lines_with_words([text])), text


def _report_lines(game: Game, review: Review) -> Iterator[str]:
    for finding in review.findings:
        yield str(finding.message)
        if finding.expected:
            yield f"  expected: {finding.expected}"
        if finding.found:
            yield f"  found:    {finding.found}"
    yield from map(str, review.caveats)
    if review.diagnoses == [] and review.shortest:
        number, deck, result = review.shortest.judged
        yield "No known misreading gives this output. Compare steps with patience trace."
        yield f"The shortest wrong game is deck {number}, with {result.dealt} cards. As an input:"
        yield from game.format.input([deck]).splitlines()
        yield f"  {deal_link(game, deck)}"
    if doubt := doubt_about(review.diagnoses or []):
        yield str(doubt)
        yield f"  Write it with: patience test-pack {game.problem}"
    for misreading, (number, deck, _), parting, _ in worth_listing(review.diagnoses or []):
        yield f"{'Possibly' if doubt else 'Diagnosis'}: {misreading.name}. {misreading.exactly}"
        if parting:
            yield f"  It parts from the rules in deck {number}, at step {parting.step}."
            yield f"  the rules:    {parting.should}"
            yield f"  the solution: {parting.does}"
            yield f"  {deal_link(game, deck, step=parting.step)}"
