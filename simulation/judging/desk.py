"""Everything that the judge desk does with one paste. It runs in a worker process."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from simulation import limits
from simulation.cards import Cards
from simulation.checking.diagnosis import Diagnosis
from simulation.checking.findings import Finding
from simulation.checking.key import AnswerKey, Fault
from simulation.checking.review import reviewed
from simulation.game import Game
from simulation.judging.judge import Allowance, Judged
from simulation.judging.large_inputs import judged_quickly
from simulation.judging.reader import no_decks, read_decks
from simulation.judging.words import lines_with_words
from simulation.messages import InputError, Message, thousands


@dataclass
class Report:
    truth: list[Judged]
    notes: list[Message]
    findings: Sequence[Finding] = ()
    is_correct: bool = False
    #: None where there was no wrong answer to diagnose.
    diagnoses: Sequence[Diagnosis] | None = None
    shortest: Fault | None = None
    caveats: Sequence[Message] = ()  #: what the diagnosis did not look at


def report_on(game: Game, judge_input: str, output: str | None) -> Report:
    notes: list[Message] = []
    truth = judged_within_limit(game, pasted_decks(game, judge_input, notes))
    if output is None:
        return Report(truth, notes)
    key = AnswerKey(game, truth, lines_with_words([judge_input]), limits.PASTED_CARDS)
    found = reviewed(key, output)
    return Report(
        truth,
        notes,
        found.findings,
        found.is_correct,
        found.diagnoses,
        found.shortest,
        found.caveats,
    )


def pasted_decks(game: Game, text: str, notes: list[Message]) -> list[Cards]:
    decks = list(islice(read_decks([text], game.format, notes.append), limits.PASTED_DECKS + 1))
    if not decks:
        raise no_decks()
    if len(decks) > limits.PASTED_DECKS:
        raise InputError(
            "There are more than %(limit)s decks, the limit for this page. "
            "On the command line, patience judge and patience check take any number.",
            limit=thousands(limits.PASTED_DECKS),
        )
    return decks


def judged_within_limit(game: Game, decks: list[Cards]) -> list[Judged]:
    allowance, truth = Allowance(limits.PASTED_CARDS), []
    for one in judged_quickly(game, decks):
        allowance.spend(one.result.dealt)
        truth.append(one)
    return truth
