"""A course's marks as rows of cells, for a terminal or a spreadsheet."""

from collections.abc import Callable

from simulation.checking.review import Review
from simulation.marking.rows import Course, Row
from simulation.messages import Message

#: Puts a message into words, in some language.
Say = Callable[[Message], str]


def headings_of(course: Course) -> list[Message]:
    return [
        Message("Student") if course.is_named else Message("File"),
        Message("Verdict"),
        Message("Decks right"),
        Message("First wrong deck"),
        Message("Misreading"),
        Message("Id"),
        Message("Marked from"),
        Message("Reason"),
        Message("First line that differs"),
        Message("The judge's line"),
    ]


def sheet_of(course: Course, say: Say = str) -> list[list[object]]:
    return [[*map(say, headings_of(course))], *(_cells(row, say) for row in course.rows)]


def _cells(row: Row, say: Say) -> list[object]:
    review, difference = row.review, row.review.difference
    reasons = [say(review.reason)] if review.reason else []
    if not row.counted:
        reasons += [f"{one.name}: {say(in_short(one.review))}" for one in row.outputs]
    return [
        row.student.name,
        say(review.verdict),
        "" if review.right is None else review.right,
        review.first_wrong or "",
        say(review.cause) if review.cause else "",
        row.student.id,
        row.sources,
        " | ".join(reasons),
        (difference and difference.found) or "",
        (difference and difference.expected) or "",
    ]


def in_short(review: Review) -> Message:
    """Say what one of a student's files would get."""
    if review.right is None:
        return review.reason or review.verdict
    return Message("%(verdict)s, %(right)d right", verdict=review.verdict, right=review.right)


def workbook_sheets(course: Course, say: Say = str) -> dict[str, list[list[object]]]:
    left_out: list[list[object]] = [[say(Message("File")), say(Message("Reason"))]]
    left_out += [[name, say(why)] for why, names in course.not_marked.items() for name in names]
    return {say(Message("Marks")): sheet_of(course, say), say(Message("Not marked")): left_out}
