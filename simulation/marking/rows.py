"""A row for each student, and a reason for each file that is in none."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from simulation.checking.answers import lines_of
from simulation.checking.key import AnswerKey
from simulation.checking.review import NO_OUTPUT, SAMPLED, WRONG, Review, by_hand, reviewed
from simulation.marking.files import HIDDEN, OUR_OWN, SOURCE, File, shown
from simulation.marking.sites import first_name_of
from simulation.marking.submissions import Student, Submission
from simulation.messages import Message

_PASSED_OVER = Message("Its name does not fit the pattern")


class Output(NamedTuple):
    name: str
    review: Review
    text: str | None = None  #: where it could be read


@dataclass
class Row:
    student: Student
    outputs: Sequence[Output]
    otherwise: Review = field(default=Review(NO_OUTPUT))  #: its mark if it has no outputs
    picked: int | None = None  #: the output that the teacher says counts

    @cached_property
    def is_disputed(self) -> bool:
        """Whether it has several outputs that are not all the same text."""
        if len(self.outputs) < 2:
            return False
        texts = [one.text for one in self.outputs if one.text is not None]
        ways = {tuple(lines_of(text.rstrip("\r\n"))) for text in texts}
        verdicts = {one.review.verdict for one in self.outputs}
        return len(texts) < len(self.outputs) or len(ways) > 1 or len(verdicts) > 1

    @property
    def counted(self) -> Output | None:
        if self.picked is not None:
            return self.outputs[self.picked]
        return self.outputs[0] if self.outputs and not self.is_disputed else None

    @property
    def review(self) -> Review:
        if self.counted:
            return self.counted.review
        if self.outputs:
            count = len(self.outputs)
            return by_hand(Message("%(count)d files, which are not the same.", count=count))
        return self.otherwise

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
    def is_sampled(self) -> bool:
        return any(SAMPLED in row.review.caveats for row in self.rows)

    @property
    def is_named(self) -> bool:
        return any(row.student.site for row in self.rows)

    def pick(self, picks: Mapping[Student, str]) -> None:
        """Count the file that the lecturer has named for each of some students."""
        for row in self.rows:
            names, wanted = [one.name for one in row.outputs], picks.get(row.student, "")
            row.picked = names.index(wanted) if row.is_disputed and wanted in names else None

    def leave_out(self, file: File, reason: Message) -> None:
        self.not_marked.setdefault(reason, []).append(file.name)

    def chosen(self, submission: Submission, only: str) -> dict[PurePosixPath, File]:
        """Give the files whose names fit a pattern, and leave out the rest."""
        files = {}
        for name, file in submission.files.items():
            names = [shown(name), shown(name.name)]
            if submission.student.site == "Canvas":
                names.append(first_name_of(names[-1]))
            if any(fnmatchcase(one.casefold(), only.casefold()) for one in names):
                files[name] = file
            else:
                self.leave_out(file, _PASSED_OVER)
        return files

    def add(self, submission: Submission, outputs: list[Output], lacking: Review) -> None:
        """Give a submission its row. A site's student has one even if he has nothing to mark."""
        if outputs:
            self.rows.append(Row(submission.student, outputs))
        elif submission.student.site:
            passed_over = self.not_marked.get(_PASSED_OVER, [])
            if any(file.name in passed_over for file in submission.files.values()):
                lacking = by_hand(Message("Nothing to mark fits the pattern."))
            self.rows.append(Row(submission.student, [], lacking))


def marked(
    key: AnswerKey,
    submissions: Iterable[Submission],
    read: Callable[[File], str | Message],
    only: str = "*",
) -> Course:
    """Mark every file, except source files and hidden ones."""
    course = Course()
    for submission in submissions:
        outputs = []
        for name, file in course.chosen(submission, only).items():
            if isinstance(text := read(file), str):
                outputs.append(Output(shown(name), _review_of_file(key, text), text))
            elif text in (HIDDEN, SOURCE, OUR_OWN):
                course.leave_out(file, text)
            else:
                outputs.append(Output(shown(name), by_hand(text)))
        course.add(submission, outputs, Review(NO_OUTPUT))
    return course


def _review_of_file(key: AnswerKey, text: str) -> Review:
    review = reviewed(key, text)
    return review if text.strip() else replace(review, verdict=Message("Empty file"))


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
