"""The Results page: who improved, and what went wrong in one round."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from flask import request, stream_template

from simulation.playing.drills.drill import Mistake
from webapp.classes.access import blueprint, class_taught
from webapp.classes.games_played import games_played
from webapp.classes.progress import READY_SCORE, Progress
from webapp.classes.scoreboard import Scoreboard, scoreboard_of
from webapp.rounds.puzzles import PosedPuzzle
from webapp.store import class_rounds
from webapp.store.rounds import StoredAnswer
from webapp.web.language import _
from webapp.web.params import whole_number
from webapp.web.workers import letting_others_in

_BAD_SUMS = (Mistake.SUM_IS_OFF, Mistake.COURT_BY_RANK)
_SUMS_NAMED, _GAMES_SHOWN = 2, 8


@blueprint.get("/class/<code>/results")
def results(code: str) -> str:
    row = class_taught(code)
    rounds = list(class_rounds.rounds(code))
    asked = whole_number(request.args.get("round", ""))
    ordinal = asked if asked in rounds else max(rounds, default=None)
    scoreboard = scoreboard_of(code, ordinal) if ordinal else None
    answers = class_rounds.by_label(code, ordinal) if ordinal else {}
    sums = _wrong_sums(scoreboard, answers) if scoreboard else {}
    page = stream_template(
        "classes/results.html",
        row=row,
        progress=Progress(code),
        games_played=games_played(code)[-_GAMES_SHOWN:],
        ready_score=READY_SCORE,
        ordinal=ordinal,
        scoreboard=scoreboard,
        answers=answers,
        wrong_sums={label: _in_words(his) for label, his in sums.items()},
        all_wrong_sums=_in_words(one for his in sums.values() for one in his),
    )
    return "".join(letting_others_in(page, 2_000))


def _wrong_sums(
    scoreboard: Scoreboard, answers: dict[int, tuple[int, list[StoredAnswer]]]
) -> dict[int, list[tuple[int, int]]]:
    """Give, for each student, how many cards each of his wrong sums had, and what they made."""

    @cache
    def made(level: int, answer: StoredAnswer) -> tuple[int, int]:
        round_ = scoreboard.at_level(level)
        cards = PosedPuzzle(scoreboard.presenter, round_, answer.puzzle, answer).tapped_cards
        return len(cards), scoreboard.presenter.total(cards)

    return {
        label: [made(level, one) for one in given if one.mistake in _BAD_SUMS]
        for label, (level, given) in letting_others_in(answers.items(), 50)
    }


def _in_words(sums: Iterable[tuple[int, int]]) -> str:
    counts, told = Counter(sums), list[str]()
    for (cards, total), times in counts.most_common(_SUMS_NAMED):
        values = {"times": times, "count": counts.total(), "total": total}
        if told and times == 1:
            break
        if cards == 2:
            told.append(_("%(times)d of %(count)d wrong pairs made %(total)d", **values))
        else:
            told.append(_("%(times)d of %(count)d wrong triples made %(total)d", **values))
    return "; ".join(told)
