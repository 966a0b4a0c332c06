"""Drawing a watched step, which is most of what a server does.

Going through the stage's templates took half of a step's time. So for an ordinary step they are
drawn once with gaps, and the gaps are filled. A test holds that both ways give the same page.
"""

from collections.abc import Hashable

from webapp.games.presenter import Presenter
from webapp.tables.asking import OPEN
from webapp.tables.stage import Stage
from webapp.web import language
from webapp.web.rendering import cached, drawn, filled, macro, unbroken


class Steps:
    def __init__(self) -> None:
        self._forms: dict[Hashable, tuple[str, _Parts]] = {}

    def html(self, stage: Stage) -> str:
        moment, presenter = stage.moment, stage.presenter
        if stage.scene or stage.asked or moment.ending:
            return drawn("tables/watched_stage.html", table=stage, mode="watch")
        gaps, stuck = stage.transport
        shape = language.current.get(), presenter, presenter.rule_line(moment), stuck
        if shape not in self._forms:
            form = drawn("watching/ordinary_step.html", table=stage, mode="watch", with_gaps=True)
            self._forms[shape] = form, _Parts(presenter)
        form, parts = self._forms[shape]
        hand = moment.position.hand
        gaps.update(
            dealt=moment.position.dealt,
            board=parts.board(stage, "table"),
            queue=parts.queue(hand, stage.joined_hand),
            face_down=cached(parts.face_down, len(hand)),
            ask=stage.link(stage.step, OPEN),
            sentence=unbroken(stage.sentence),
        )
        return filled(form, gaps)


class _Parts:
    def __init__(self, presenter: Presenter) -> None:
        self.board = macro(presenter.board, "board")
        self.queue = macro("tables/hand.html", "queue")
        self.face_down = macro("tables/hand.html", "face_down")
