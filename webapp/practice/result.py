"""What a finished round comes to."""

from collections import Counter
from dataclasses import dataclass

from simulation.playing.drills.drill import Mistake
from simulation.playing.rounds import PUZZLES, Round
from webapp.games.presenter import Presenter
from webapp.rounds.puzzles import PosedPuzzle
from webapp.rounds.words import score_line
from webapp.store.rounds import StoredAnswer
from webapp.tables.lesson import our_lesson
from webapp.tables.links import table_in
from webapp.tables.scores import minutes_and_seconds
from webapp.tables.stepping import asking_first
from webapp.web.language import translated


@dataclass(frozen=True)
class Result:
    presenter: Presenter
    round: Round
    answers: list[StoredAnswer]

    @property
    def missed(self) -> list[int]:
        return [answer.puzzle for answer in self.answers if answer.mistake]

    @property
    def score(self) -> int:
        return PUZZLES - len(self.missed)

    @property
    def time(self) -> str:
        return minutes_and_seconds(sum(answer.seconds for answer in self.answers))

    @property
    def commonest(self) -> tuple[str, int, str] | None:
        """The commonest kind of mistake in words, how often it came, and any scene's link."""
        kinds = Counter(Mistake(answer.mistake) for answer in self.answers if answer.mistake)
        if not kinds:
            return None
        ((kind, times),) = kinds.most_common(1)
        words, slug = self.presenter.explained(kind, self.round.level)
        scene = next((scene for scene in self.presenter.lesson if scene.slug == slug), None)
        link = asking_first(table_in(our_lesson(self.presenter), scene)).here if scene else ""
        return translated(words), times, link

    @property
    def harder(self) -> int | None:
        """The next level, if there is one."""
        return next((n for n in self.round.drill.levels if n > self.round.level), None)

    def whole_deal(self, puzzle: int) -> str:
        return PosedPuzzle(self.presenter, self.round, puzzle).whole_deal

    def to_share(self, url: str) -> str:
        title = score_line(self.presenter, self.round, self.score, self.time)
        marks = "".join("❌" if answer.mistake else "✅" for answer in self.answers)
        return f"{title}\n{marks}\n{url}"
