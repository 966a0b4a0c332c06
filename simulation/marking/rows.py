"""A row for each student, and a reason for each file that is in none."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import NamedTuple

from simulation.checking.key import AnswerKey
from simulation.checking.pairing import NO_ANSWERS
from simulation.checking.review import WRONG, Review, by_hand, reviewed
from simulation.marking.files import HIDDEN, NOT_TEXT, OUR_OWN, SOURCE, File, shown
from simulation.marking.sites import first_name_of
from simulation.marking.submissions import Student, Submission
from simulation.messages import Message

NO_OUTPUT = Message("No output")
_NO_ANSWER = Message("No answer in it")
_PASSED_OVER = Message("Does not match --only")
_A_CRASH = re.compile(
    r"(?i:traceback|segmentation fault|core dumped|panicked at|terminate called|point exception)"
    r"|[a-z](?:Error|Exception)\b|^(?:Error|Exception|Killed|Abort|Terminated|Timed out)",
    re.MULTILINE,
)
#: A name never makes a file count, but may cast doubt on one that has no answer in it.
_NAMED_AS_OUTPUT = re.compile(r"output|(?:\b|_)out\b", re.IGNORECASE)
_END_SEARCHED = 2_000


class Output(NamedTuple):
    name: str
    review: Review
    text: str | None = None  #: where it could be read


@dataclass
class Row:
    student: Student
    outputs: Sequence[Output]
    picked: int | None = None  #: the output that the teacher says counts

    @property
    def is_disputed(self) -> bool:
        return len({(one.review.verdict, one.review.fingerprint) for one in self.outputs}) > 1

    @property
    def counted(self) -> Output | None:
        if self.picked is not None:
            return self.outputs[self.picked]
        return self.outputs[0] if self.outputs and not self.is_disputed else None

    @property
    def review(self) -> Review:
        if self.counted:
            return self.counted.review
        return by_hand(Message("The files disagree.")) if self.outputs else Review(NO_OUTPUT)

    @property
    def sources(self) -> str:
        """The files that its mark comes from."""
        agreeing = self.outputs if self.picked is None else [self.outputs[self.picked]]
        return ", ".join(one.name for one in agreeing) if self.counted else ""


@dataclass
class Course:
    rows: list[Row] = field(default_factory=list)
    #: For each reason, the names of the files that it left out.
    not_marked: dict[Message, list[str]] = field(default_factory=dict)

    @property
    def is_named(self) -> bool:
        return any(row.student.site for row in self.rows)

    def leave_out(self, file: File, reason: Message) -> None:
        self.not_marked.setdefault(reason, []).append(file.name)

    def chosen(self, submission: Submission, only: str) -> dict[PurePosixPath, File]:
        """Give the files whose names fit a pattern, and leave out the rest."""
        files = {}
        for name, file in submission.files.items():
            # Canvas's number for a file that is handed in again may be part of its own name.
            names = name, name.name, first_name_of(name.name)
            if any(fnmatchcase(shown(one).casefold(), only.casefold()) for one in names):
                files[name] = file
            else:
                self.leave_out(file, _PASSED_OVER)
        return files


def marked(
    key: AnswerKey,
    submissions: Iterable[Submission],
    read: Callable[[File], str | Message],
    only: str = "*",
) -> Course:
    """Mark whatever holds answers, is empty, is a crash or cannot be read."""
    course = Course()
    for submission in submissions:
        outputs, others = [], []
        for name, file in course.chosen(submission, only).items():
            if (text := read(file)) in (HIDDEN, SOURCE, OUR_OWN):
                assert isinstance(text, Message)
                course.leave_out(file, text)
            elif (output := output_of(key, shown(name), text)).review.reason in (
                NO_ANSWERS,
                NOT_TEXT,
            ):
                others.append((file, output))
            else:
                outputs.append(output)
        # All that a student has may be his answers, written in a way that we do not know.
        if submission.student.site and not outputs:
            outputs, others = [output for _, output in others], []
        for file, output in others:
            course.leave_out(file, NOT_TEXT if output.review.reason == NOT_TEXT else _NO_ANSWER)
        if outputs or submission.student.site:
            course.rows.append(Row(submission.student, outputs))
    return course


def output_of(key: AnswerKey, name: str, text: str | Message) -> Output:
    if isinstance(text, Message):
        return Output(name, by_hand(text))
    if not text.strip():
        return Output(name, Review(Message("Empty file"), 0), text)
    review = reviewed(key, text)
    if review.reason == NO_ANSWERS and _A_CRASH.search(text[-_END_SEARCHED:]):
        review = by_hand(Message("It looks like a crash, with no answer."))
    elif review.reason == NO_ANSWERS and _may_be_an_output(key, name, text):
        review = by_hand(Message("It may be an output, but no answer can be read in it."))
    return Output(name, review, text)


def _may_be_an_output(key: AnswerKey, name: str, text: str) -> bool:
    has_a_line_each = len(key) > 2 and text.strip().count("\n") + 1 == len(key)
    return has_a_line_each or key.lines[0] in text or bool(_NAMED_AS_OUTPUT.search(name))


def failures(rows: Iterable[Row]) -> list[tuple[Message, int]]:
    """Count the rows that are not right, by their misreading or else by their verdict."""
    unexplained = Message("Wrong answer, with no known misreading")
    reviews = (row.review for row in rows if not row.review.is_correct)
    return Counter(
        one.verdict
        if one.reason
        else one.cause or (unexplained if one.verdict == WRONG else one.verdict)
        for one in reviews
    ).most_common()
