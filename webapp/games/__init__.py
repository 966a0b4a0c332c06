"""How each game is shown. A game is on the site when its presenter is listed here."""

from simulation.game import Game
from webapp.games.presenter import Presenter
from webapp.games.shuffling_patience import ShufflingPatiencePresenter
from webapp.games.ten_twenty_thirty import TenTwentyThirtyPresenter

PRESENTERS = (TenTwentyThirtyPresenter(), ShufflingPatiencePresenter())


def presenter_of(game: Game) -> Presenter:
    return next(one for one in PRESENTERS if one.game is game)
