"""A round for a file: each puzzle, and the verdict on every answer that could be tapped."""

from collections.abc import Iterator
from dataclasses import replace

from flask import get_template_attribute

from simulation.playing.rounds import PUZZLES, Round
from webapp.export.bundling import with_own_images
from webapp.export.packing import packed, screen
from webapp.games.presenter import Presenter
from webapp.rounds.attempts import LONGEST_THOUGHT_SECONDS, Progress, answer_to
from webapp.rounds.puzzles import PosedPuzzle, posed_puzzles
from webapp.rounds.words import mistake_words, puzzles_so_far, score_line
from webapp.tables.stepping import possible_answers


def saved_round(presenter: Presenter, round_: Round) -> dict[str, object]:
    """Give the values for a file's page."""
    posed = posed_puzzles(presenter, round_)
    puzzles = list(map(_drawn, posed))
    mark, scores = get_template_attribute("rounds/marks.html", "mark"), range(PUZZLES + 1)
    contents = {
        "puzzles": puzzles,
        "verdicts": [dict(_verdicts(one)) for one in posed],
        "results": [
            screen(
                "export/result.html", score=score, line=score_line(presenter, round_, score, "0:00")
            )
            for score in scores
        ],
        "progress": [[puzzles_so_far(one.number, score) for score in scores] for one in posed],
        "right": with_own_images(str(mark(True))),
        "wrong": with_own_images(str(mark(False))),
        "longest_ms": 1000 * LONGEST_THOUGHT_SECONDS,
    }
    return {
        "presenter": presenter,
        "round": round_,
        "puzzles": posed,
        "first": puzzles[0],
        "contents": packed(contents.items()),
    }


def _drawn(posed: PosedPuzzle) -> str:
    progress = Progress(f"#{posed.number}", "#next", marks=[], retries={})
    return screen("rounds/stage.html", posed=posed, progress=progress)


def _verdicts(posed: PosedPuzzle) -> Iterator[tuple[str, tuple[str, str]]]:
    for cards in possible_answers(posed.table):
        answer = answer_to(posed.round, posed.number, cards)
        words = mistake_words(posed.presenter, answer.mistake, posed.round.level)
        yield cards, (_drawn(replace(posed, answer=answer)), words)
