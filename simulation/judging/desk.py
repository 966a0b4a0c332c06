"""Everything that the judge desk does with one paste. It runs in a worker process."""

from dataclasses import dataclass, field
from itertools import islice

from simulation import limits
from simulation.cards import Cards
from simulation.game import Game
from simulation.judging.check import Fault, Run, answers_in, compare
from simulation.judging.course import Handed, Marked, marked
from simulation.judging.diagnosis import Diagnosis, diagnose
from simulation.judging.findings import Finding, findings
from simulation.judging.judge import Allowance, Judged
from simulation.judging.large_inputs import judged_quickly
from simulation.judging.reader import no_cards, no_decks, read_decks
from simulation.judging.words import WORD, lines_with_words
from simulation.messages import InputError, Message, thousands


@dataclass
class Report:
    truth: list[Judged]
    notes: list[Message]
    findings: list[Finding] = field(default_factory=list)
    is_correct: bool = False
    #: None where there was no wrong answer to diagnose.
    diagnoses: list[Diagnosis] | None = None
    shortest: Fault | None = None


def report_on(game: Game, judge_input: str, output: str | None) -> Report:
    notes: list[Message] = []
    decks = pasted_decks(game, judge_input, notes)
    report = Report(judged_within_limit(game, decks), notes)
    if output is None:
        return report
    run = Run(
        game,
        lambda: decks,
        lambda: report.truth,
        lambda: answers_in([output]),
        None,
        lines_with_words([judge_input]),
    )
    seen = compare(run)
    report.findings, report.is_correct = list(findings(game, seen)), seen.is_correct
    report.shortest = seen.shortest
    try:
        report.diagnoses = diagnose(run, seen, Allowance(limits.PASTED_CARDS))
    except InputError:
        notes.append(Message("These games are too long to diagnose here. Use patience check."))
    return report


def course_for(game: Game, judge_input: str, everyone: list[Handed]) -> tuple[Report, list[Marked]]:
    report, lines = report_on(game, judge_input, None), lines_with_words([judge_input])
    return report, [marked(game, report.truth, handed, lines) for handed in everyone]


def pasted_decks(game: Game, text: str, notes: list[Message]) -> list[Cards]:
    if not WORD.search(text):
        raise no_cards([], game.format)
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
