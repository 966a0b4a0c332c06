"""A round for a file: each puzzle, and the verdict on every answer that could be tapped."""

import re
from collections.abc import Iterator
from itertools import combinations

from flask import get_template_attribute

from simulation.playing.drills.drill import Mistake
from simulation.playing.rounds import PUZZLES, Round
from simulation.rules import Place
from webapp.export.bundling import with_own_images
from webapp.export.packing import packed, screen
from webapp.games.presenter import Presenter
from webapp.rounds.sitting import LONGEST_THOUGHT_SECONDS, answer_to
from webapp.rounds.table import PuzzleTable, solved_puzzles
from webapp.rounds.words import progress, score_line
from webapp.tables.taps import named_places
from webapp.web.language import translated

_MOST_TAPS = 3
#: A board chooses which cards can be tapped, so they are read from what it drew.
_TAPPABLE = re.compile(r'data-place="(\d+)\.(\d+)"[^>]* data-needs="(\d)"')


def saved_round(presenter: Presenter, round_: Round) -> dict[str, object]:
    """The values for its page."""
    solved = solved_puzzles(presenter, round_)
    puzzles = [_drawn(table.unanswered) for table in solved]
    mark, scores = get_template_attribute("rounds/marks.html", "mark"), range(PUZZLES + 1)
    contents = {
        "puzzles": puzzles,
        "verdicts": [dict(_verdicts(table.unanswered)) for table in solved],
        "results": [
            screen(
                "export/result.html", score=score, line=score_line(presenter, round_, score, "0:00")
            )
            for score in scores
        ],
        "progress": [[progress(table.number, score) for score in scores] for table in solved],
        "right": with_own_images(str(mark(True))),
        "wrong": with_own_images(str(mark(False))),
        "longest_ms": 1000 * LONGEST_THOUGHT_SECONDS,
    }
    return {
        "presenter": presenter,
        "round": round_,
        "tables": solved,
        "first": puzzles[0],
        "contents": packed(contents),
    }


def _drawn(table: PuzzleTable) -> str:
    here = f"#{table.number}"
    return screen("rounds/stage.html", table=table, marks=[], here=here, onward="#next")


def _verdicts(table: PuzzleTable) -> Iterator[tuple[str, tuple[str, str]]]:
    presenter = table.presenter
    for cards in map(named_places, _possible_answers(table)):
        answer = answer_to(table.round, table.number, cards)
        words = answer.mistake and translated(presenter.explained(Mistake(answer.mistake)).words)
        yield cards, (_drawn(PuzzleTable(presenter, table.round, table.number, answer)), words)


def _possible_answers(table: PuzzleTable) -> Iterator[list[Place]]:
    """Taps are sent as soon as they are enough for any one of their cards."""
    needs = {
        (int(pile) - 1, int(depth) - 1): int(cards)
        for pile, depth, cards in _TAPPABLE.findall(_drawn(table))
    }

    def is_full(places: tuple[Place, ...]) -> bool:
        return any(len(places) >= needs[place] for place in places)

    yield []
    for count in range(1, _MOST_TAPS + 1):
        for places in combinations(needs, count):
            if is_full(places) and not all(map(is_full, combinations(places, count - 1))):
                yield list(places)
