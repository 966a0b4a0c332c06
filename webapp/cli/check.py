"""The command that checks a solution's output."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

import click

from simulation.cards import Cards
from simulation.game import Game
from simulation.judging.check import Comparison, Run, answers_in, compare, findings
from simulation.judging.diagnosis import diagnose
from simulation.judging.judge import judged
from simulation.judging.reader import read_decks
from simulation.judging.words import blocks_of, decoded
from webapp.cli.options import BadInput, game_argument, note, write_lines


@click.command()
@game_argument
@click.argument("input_file", metavar="INPUT", type=click.File("rb"))
@click.argument("output_file", metavar="OUTPUT", type=click.File("rb"))
@click.pass_context
def check(context: click.Context, game: Game, input_file: BinaryIO, output_file: BinaryIO) -> None:
    """Check a solution's output. Exit 0 if it is right, 1 if not.

    Either file may be -, for standard input.
    """
    if input_file is output_file:
        raise BadInput("Only one of INPUT and OUTPUT can be standard input.")
    given, output = (rereadable(file, context) for file in (input_file, output_file))

    def decks(noting: bool = False) -> Iterator[Cards]:
        return read_decks(
            from_the_start(given), game.format, note if noting else lambda message: None
        )

    run = Run(
        game, decks, lambda: judged(game, decks()), lambda: answers_in(from_the_start(output))
    )
    seen = compare(run._replace(truth=lambda: judged(game, decks(noting=True))))
    write_lines(told(run, seen))
    context.exit(0 if seen.is_correct else 1)


def rereadable(file: BinaryIO, context: click.Context) -> BinaryIO:
    if file.seekable():
        return file
    import shutil
    import tempfile

    copy = context.with_resource(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(file, copy)
    return copy


def from_the_start(file: BinaryIO) -> Iterable[str]:
    file.seek(0)
    return decoded(blocks_of(file))


def told(run: Run, seen: Comparison) -> Iterator[str]:
    for finding in findings(run.game, seen):
        yield str(finding.message)
        if finding.expected:
            yield f"  expected: {finding.expected}"
        if finding.found:
            yield f"  found:    {finding.found}"
    diagnoses = diagnose(run, seen)
    if diagnoses is None:
        return
    if not diagnoses:
        yield "No known misreading gives this output. Compare steps with patience trace."
    if len(diagnoses) > 1:
        yield f"{len(diagnoses)} known misreadings fit. The test pack tells them apart."
        yield f"  Download it from the judge desk: /{run.game.slug}/test-pack.in"
    for misreading, (number, deck, _), parting in diagnoses:
        yield f"Diagnosis: {misreading.name}. {misreading.exactly}"
        yield f"  It parts from the rules in deck {number}, at step {parting.step}."
        yield f"  the rules:    {parting.should}"
        yield f"  the solution: {parting.does}"
        yield f"  /{run.game.slug}/deck/{''.join(deck)}?step={parting.step}"
