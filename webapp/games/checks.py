"""One test that a program makes in looking for a match, in words."""

from enum import StrEnum
from typing import NamedTuple

from simulation.rules import Match


class Found(StrEnum):
    NOTHING = "fails"
    TAKEN = "fits"
    PASSED_OVER = "passed-over"  #: it fits, but the player chose another
    NOT_REACHED = "not-reached"  #: it would fit, but an earlier one did


class Check(NamedTuple):
    words: str
    found: Found


def outcome_of_check(fitting: Match | None, taken: Match | None, is_over: bool) -> Found | None:
    """Say what became of a test. Once the search is over, one that fails is not worth showing."""
    if not fitting:
        return None if is_over else Found.NOTHING
    return Found.TAKEN if fitting == taken else Found.NOT_REACHED if is_over else Found.PASSED_OVER
