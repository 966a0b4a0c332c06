"""A deal or a lesson for a file: the table, with every step that it leads to fetched ahead."""

from base64 import b64encode
from collections import deque

from flask import render_template

from simulation import limits
from simulation.messages import InputError, thousands
from webapp.export.packing import packed, screen
from webapp.games.lessons import Scene
from webapp.tables.chart import chart_of
from webapp.tables.deal import Deal
from webapp.tables.links import stage_within
from webapp.tables.stage import Stage
from webapp.web.links import link_under


class SavedSteps:
    """Drawing a step notes its links, and those are drawn in turn, so that none leads nowhere."""

    def __init__(self, first: Stage) -> None:
        if not first.scene and first.last > limits.STEPS_IN_A_FILE:
            raise InputError(
                "This game is too long to save as a file, which holds %(limit)s steps.",
                limit=thousands(limits.STEPS_IN_A_FILE),
            )
        self._first = first
        self._linked: set[str] = set()
        self._waiting: deque[tuple[str, Stage]] = deque()
        self._charts: dict[Deal, str] = {}
        self.contents = packed(self._screens())

    def table(self, stage: Stage) -> Stage:
        return _SavedStage(stage, self)

    def link_to(self, scene: Scene | None, query: dict[str, object]) -> str:
        place = f"#{self._first.lesson.scenes.index(scene) + 1}" if scene else "#deal"
        link = link_under(place, "", query)
        if link not in self._linked:
            self._linked.add(link)
            self._waiting.append((link, self._stage_at(scene, query)))
        return link

    def chart(self, deal: Deal) -> str:
        if deal not in self._charts:
            svg = render_template("tables/chart.svg", chart=chart_of(deal))
            self._charts[deal] = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        return self._charts[deal]

    def _screens(self) -> dict[str, str]:
        screens: dict[str, str] = {}
        self.link_to(self._first.scene, {"step": self._first.step, "ask": self._first.ask})
        while self._waiting:
            link, stage = self._waiting.popleft()
            table, dialog = self.table(stage), link.partition("?")[0] + "/scenes"
            screens[link] = screen("tables/watched_stage.html", table=table)
            if table.scene and dialog not in screens:
                screens[dialog] = screen("tables/scenes.html", table=table)
        # Neighbours pack best side by side.
        return dict(sorted(screens.items(), key=lambda item: (len(item[0]), item[0])))

    def _stage_at(self, scene: Scene | None, query: dict[str, object]) -> Stage:
        lesson = self._first.lesson
        deal = lesson.deals[scene] if scene else self._first.deal
        asked = {name: str(value) for name, value in query.items()}
        return stage_within(deal, scene, asked, lesson=lesson).asking_first()


class _SavedStage(Stage):
    def __init__(self, shown: Stage, file: SavedSteps) -> None:
        super().__init__(shown.deal, shown.step, shown.scene, shown.ask, lesson=shown.lesson)
        self._file = file

    def address(self, scene: Scene | None, **query: object) -> str:
        return self._file.link_to(scene, query)

    @property
    def chart_link(self) -> str:
        return self._file.chart(self.deal)

    @property
    def can_ask(self) -> bool:
        """A question at every step would make the file six times the size."""
        return False
