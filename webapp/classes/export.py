"""A class's answers for a spreadsheet, one to a row."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from webapp.classes.scoreboard import Scoreboard, mistake_words
from webapp.games.presenter import Presenter
from webapp.rounds.table import PuzzleTable
from webapp.store.rounds import StoredAnswer
from webapp.tables.asking import LETTERS, REVEAL
from webapp.tables.links import stage_at
from webapp.web.language import _

_Row = list[object]


def heading() -> _Row:
    return [
        _("Activity"),
        _("Game"),
        _("Level"),
        _("Position"),
        _("Student"),
        _("Answer"),
        _("The right answer"),
        _("Score"),
        _("Mistake"),
        _("Link"),
    ]


def round_rows(
    ordinal: int, board: Scoreboard, answers: Mapping[int, list[StoredAnswer]]
) -> Iterator[_Row]:
    presenter, round_ = board.presenter, board.round
    for label, given in answers.items():
        for answer in given:
            table = PuzzleTable(presenter, round_, answer.puzzle, answer)
            yield [
                _("Round %(number)d", number=ordinal),
                _game(presenter),
                round_.level,
                answer.puzzle,
                label,
                _cards(table.tapped_cards),
                _cards(table.match.cards if table.match else ()),
                int(not answer.mistake),
                mistake_words(presenter, answer.mistake),
                table.whole_deal,
            ]


def question_rows(answers: list[tuple[str, int, str]]) -> Iterator[_Row]:
    for number, (link, given) in enumerate(groupby(answers, key=lambda answer: answer[0]), 1):
        asked = stage_at(f"{link}&ask={REVEAL}").asked
        assert asked
        offered = dict(zip(LETTERS, asked.question.choices, strict=False))
        words = {
            letter: f"{letter}: {_cards(m.cards if m else ())}" for letter, m in offered.items()
        }
        for _link, label, choice in given:
            yield [
                _("Question %(number)d", number=number),
                _game(asked.deal.presenter),
                "",
                "",
                label,
                words.get(choice, choice),
                words[asked.right],
                int(asked.is_right(choice)),
                "",
                asked.deal.link(step=asked.step),
            ]


def _cards(cards: tuple[str, ...]) -> str:
    return " ".join(cards) or _("No match")


def _game(presenter: Presenter) -> str:
    # Alone, a spreadsheet would take 10-20-30 for a date.
    return f"{presenter.name} (UVa {presenter.game.problem})"
