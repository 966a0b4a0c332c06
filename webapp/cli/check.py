"""The command that checks a solution's output."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain
from typing import BinaryIO, cast

import click

from simulation import limits
from simulation.cards import Cards
from simulation.game import Game
from simulation.judging.check import Comparison, Run, answers_in, compare
from simulation.judging.diagnosis import diagnose, doubt_about, worth_listing
from simulation.judging.findings import findings
from simulation.judging.judge import judged
from simulation.judging.reader import no_decks, read_decks
from simulation.judging.words import blocks_of, decoded, lines_with_words
from webapp.cli.options import BadInput, game_argument, note, write_verdict

#: Room for each deck's line, however many decks there are.
_BYTES_PER_DECK = 100


@click.command()
@game_argument
@click.argument("input_file", metavar="INPUT", type=click.File("rb"))
@click.argument("output_file", metavar="[OUTPUT]", type=click.File("rb"), required=False)
@click.option("--run", "command", metavar="COMMAND", help="Check what this prints, given INPUT.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=limits.RUN_SECONDS,
    show_default=True,
    help="The seconds that COMMAND may take.",
)
@click.pass_context
def check(
    context: click.Context,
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
    given, output = (rereadable(file or BytesIO(), context) for file in (input_file, output_file))

    def decks(noting: bool = False) -> Iterator[Cards]:
        return read_decks(
            from_the_start(given), game.format, note if noting else lambda message: None
        )

    count = sum(1 for _ in decks(noting=True))
    if not count:
        raise no_decks()
    failure, errors = _run(command, given, output, timeout, count) if command else ("", "")
    run = Run(
        game,
        decks,
        lambda: judged(game, decks()),
        lambda: answers_in(from_the_start(output)),
        None,
        lines_with_words(from_the_start(given)),
    )
    seen = compare(run)
    lines = chain(
        _failed(failure, errors, seen), () if failure and seen.is_correct else told(run, seen)
    )
    write_verdict(lines, seen.is_correct and not failure)


def _run(
    command: str, given: BinaryIO, output: BinaryIO, seconds: float, decks: int
) -> tuple[str, str]:
    from webapp.cli.running import run_solution, what_was_finished

    ran = run_solution(command, given, output, seconds, limits.RUN_BYTES + _BYTES_PER_DECK * decks)
    if ran.failure:
        output.seek(0)
        output.truncate(len(what_was_finished(output.read(), ran, decks)))
    return ran


def _failed(failure: str, errors: str, seen: Comparison) -> Iterator[str]:
    if not failure:
        return
    if seen.last_answered < seen.decks:
        yield f"{failure}, at deck {seen.last_answered + 1} of {seen.decks}."
    else:
        yield f"{failure}, after deck {seen.decks}, the last."
    yield from (f"  stderr: {line}" for line in errors.splitlines()[-3:])


def rereadable(file: BinaryIO, context: click.Context) -> BinaryIO:
    """Always a copy, since a pipe on Windows may claim that it can seek."""
    import shutil
    import tempfile

    copy = context.with_resource(tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
    shutil.copyfileobj(file, copy)
    copy.seek(0)
    return cast(BinaryIO, copy)


def from_the_start(file: BinaryIO) -> Iterable[str]:
    """Several of these may be read by turns."""

    def blocks() -> Iterator[bytes]:
        at = 0
        while file.seek(at) >= 0 and (block := next(blocks_of(file), b"")):
            at += len(block)
            yield block

    return decoded(blocks())


def told(run: Run, seen: Comparison) -> Iterator[str]:
    game = run.game
    for finding in findings(game, seen):
        yield str(finding.message)
        if finding.expected:
            yield f"  expected: {finding.expected}"
        if finding.found:
            yield f"  found:    {finding.found}"
    diagnoses = diagnose(run, seen)
    if diagnoses == [] and seen.shortest:
        number, deck, result = seen.shortest.judged
        yield "No known misreading gives this output. Compare steps with patience trace."
        yield f"The shortest wrong game is deck {number}, with {result.dealt} cards. As an input:"
        yield from game.format.input([deck]).splitlines()
        yield f"  /{game.slug}/deck/{''.join(deck)}"
    if doubt := doubt_about(diagnoses or []):
        yield str(doubt)
        yield f"  Write it with: patience test-pack {game.problem}"
    for misreading, (number, deck, _), parting, _ in worth_listing(diagnoses or []):
        yield f"{'Possibly' if doubt else 'Diagnosis'}: {misreading.name}. {misreading.exactly}"
        yield f"  It parts from the rules in deck {number}, at step {parting.step}."
        yield f"  the rules:    {parting.should}"
        yield f"  the solution: {parting.does}"
        yield f"  /{game.slug}/deck/{''.join(deck)}?step={parting.step}"
