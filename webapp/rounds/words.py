"""How a round and its score are named."""

from simulation.playing.drills.drill import Mistake
from simulation.playing.rounds import Round
from webapp.games.presenter import Presenter
from webapp.rounds.days import round_name
from webapp.store.rounds import RoundKey
from webapp.web.language import _, translated


def round_title(presenter: Presenter, round_: Round | RoundKey) -> str:
    level = _("Level %(level)d", level=round_.level)
    return f"{presenter.name} · {round_name(round_.number)} · {level}"


def score_line(presenter: Presenter, round_: Round, score: int, time: str) -> str:
    return _(
        "%(game)s, %(round)s, level %(level)d: %(score)d/10 in %(time)s",
        game=presenter.name,
        round=round_name(round_.number),
        level=round_.level,
        score=score,
        time=time,
    )


def puzzles_so_far(number: int, right: int) -> str:
    return _("Puzzle %(position)d of 10, with %(right)d right so far", position=number, right=right)


def mistake_words(presenter: Presenter, kind: str, level: int) -> str:
    return translated(presenter.explained(Mistake(kind), level).words) if kind else ""
