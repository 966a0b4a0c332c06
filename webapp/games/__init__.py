"""How each game is shown. A game is on the site when its presenter is listed here."""

from webapp.games.shuffling_patience import ShufflingPatiencePresenter
from webapp.games.ten_twenty_thirty import TenTwentyThirtyPresenter

PRESENTERS = (TenTwentyThirtyPresenter(), ShufflingPatiencePresenter())
