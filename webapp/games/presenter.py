"""What the pages need to know of a game in order to show it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from simulation.cards import DECK_SIZE, RANK_NUMBER, Card, Cards, rank_label
from simulation.game import Game
from simulation.messages import Message
from simulation.odds.facts import Wanted
from simulation.odds.tally import Share, Tally
from simulation.playing.drills.drill import Mistake
from simulation.playing.questions import Question
from simulation.rules import Match, Outcome, Place, Position
from simulation.timeline import Moment
from webapp.games.checks import Check
from webapp.games.histograms import Histogram
from webapp.games.lessons import Scene
from webapp.games.mistakes import IN_EITHER_GAME, Explained
from webapp.games.names import added, pile_numbers
from webapp.web.language import _, translated

FANS, GRID = "games/fans.html", "games/grid.html"


class Presenter(ABC):
    game: Game
    board: str  #: its template
    #: The deal and step pictured on the home page.
    picture = (1, 0)
    #: What "show me" looks for, where any deal with the outcome would not do.
    examples: Mapping[Outcome, Wanted] = {}
    lesson: tuple[Scene, ...] = ()
    #: A second lesson, in the programmer's view.
    for_programmers: tuple[Scene, ...] = ()
    #: What the odds page charts, and what the finder can ask for.
    histogram = Histogram("dealt", width=45, first=0, last=900, by_outcome=True)
    measures: tuple[str, ...] = ("dealt", "chain")
    #: Set where the game answers `question` and the three methods after it.
    asks_questions = False
    #: For a game with practice rounds. A kind that is left out gets words that suit any game.
    mistakes: Mapping[Mistake, Explained] = {}
    #: What each level of its rounds asks, by number.
    levels: Mapping[int, Message] = {}
    #: The one total that level 0 asks for.
    target: int | None = None
    #: Whether no choice matters, so that a win is judged by the time spent looking for matches.
    is_a_race = False
    #: A template that shows a newcomer where to look for a match.
    first_game_help = ""
    #: The picture in How to play: rows of cards, with a star on each in the match, and its total.
    match_examples: tuple[tuple[str, str], ...] = ()
    #: What a link to play means if it names no rules. Links depend on it, so it never changes.
    unnamed_rules: str | None = None

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def summary(self) -> list[str]:
        """The rules in three lines."""

    @abstractmethod
    def sentence(self, moment: Moment) -> str:
        """What happened in the step that led to a moment."""

    @abstractmethod
    def ending(self, moment: Moment) -> str:
        """Why the game is over."""

    @staticmethod
    def total(cards: Cards) -> int:
        """What some cards add up to."""
        return sum(RANK_NUMBER[card] for card in cards)

    def sum_of(self, match: Match) -> str:
        """What a board writes on a match, if anything."""
        return ""

    def what_matches(self) -> str:
        """Say what a match is, in a few words, to someone who has read nothing."""
        return self.summary()[1]

    def charted(self, position: Position) -> int:
        """The height of the scrubber's chart at a position."""
        return len(position.hand)

    def chart_name(self) -> str:
        return _("Cards in the deck")

    # Playing by hand. A game can do without its own version of these.

    def introduction(self) -> tuple[str, str, str]:
        """Give the goal, what a match is and what cards are worth, in under 35 words."""
        return self.summary()[2], self.summary()[1], ""

    def tap_value(self, card: Card) -> tuple[int, int]:
        """What a card adds to the running total (0 for nothing), and how many its match has."""
        return RANK_NUMBER[card], 2

    def progress(self, position: Position) -> tuple[int, int]:
        """How far a game has got, and how far a win is."""
        return min(position.dealt, DECK_SIZE), DECK_SIZE

    def progress_words(self, done: int, whole: int) -> str:
        return _("%(done)d of %(whole)d cards", done=done, whole=whole)

    def pile_in_play(self, moment: Moment) -> int | None:
        """The number of the only pile in which a match could be, if there is such a pile."""
        return None

    def first_hint(self, match: Match) -> str:
        return _("Look at pile %(pile)d.", pile=match.places[0][0] + 1)

    def why_not_deal(self, moment: Moment) -> str:
        return _("There is a match to take first.")

    def why_not_take(self, moment: Moment, places: list[Place]) -> str:
        return _("The rules do not take those cards.")

    def about_pointed(self, moment: Moment, places: list[Place]) -> str:
        """Give the sum of some cards and, once there are enough, whether they are a match."""
        cards = tuple(moment.position.piles[pile][depth] for pile, depth in places)
        values, needs = zip(*map(self.tap_value, cards), strict=True)
        made = added(cards) + f" = {sum(values)}" * (len(cards) > 1 and all(values))
        if len(cards) < min(needs):
            return made
        if any(match.places == tuple(places) for match in moment.options):
            return _("%(sum)s. A match!", sum=made)
        why = self.why_not_take(moment, places)
        return why if added(cards) in why else _("%(sum)s. %(reason)s", sum=made, reason=why)

    def why_it_lost(self, winner: Match, loser: Match) -> str:
        """Name a match that lost by its place, since its cards are not the lit ones."""
        piles = pile_numbers(pile for pile, _depth in loser.places)
        return _("Piles %(piles)s match too, but are tried later.", piles=piles)

    # The odds.

    def measure_name(self, measure: str) -> str:
        return {
            "dealt": _("Cards dealt"),
            "chain": _("Matches in a row"),
            "piles": _("Piles needed"),
        }[measure]

    def possible_facts(self, outcome: Outcome) -> Mapping[str, Sequence[int]]:
        """What the finder's measures can be, in a game that ends so. Any other is unbounded."""
        return {}

    def what_ifs(self, tally: Tally) -> dict[str, Share]:
        """Shares worth showing besides those of the outcomes."""
        return {}

    # Teaching. These are optional too.

    def rule_lines(self) -> list[str]:
        """The rules as a short list of steps."""
        return self.summary()

    def rule_line(self, moment: Moment) -> int | None:
        """Which of those the last step followed."""
        return None

    def pseudo_code(self) -> list[str]:
        """The rules as a program's outline. A game that has it has the programmer's view."""
        return []

    def code_line(self, moment: Moment) -> int | None:
        """Which of those lines the last step followed."""
        return None

    def checks(self, position: Position, matches: list[Match], taken: Match | None) -> list[Check]:
        """The tests made on a position, up to the one that fits, and any later one that would."""
        return []

    def value_name(self, card: Card) -> str:
        """A card as a program keeps it."""
        return rank_label(card)

    def in_values(self, moment: Moment) -> str:
        """What happened in a step, as the programmer's view has it."""
        return self.sentence(moment)

    def about_the_count(self) -> str:
        return ""

    def about_the_line(self, end: Moment) -> str:
        """Why the judge's line for a game's last moment is as it is."""
        return ""

    def where_to_look(self, moment: Moment) -> str:
        pile = self.pile_in_play(moment)
        return _("Look at pile %(pile)d.", pile=pile) if pile else _("Look at the top cards.")

    def question(self, moment: Moment) -> Question | None:
        return None

    def reminder(self) -> str:
        """The rule for a match, which stays in view while one is asked for."""
        return self.summary()[1]

    def practice_prompt(self, moment: Moment) -> str:
        return _("Tap the cards that the rules take, or “No match”.")

    def for_the_youngest(self, moment: Moment) -> tuple[str, str]:
        """The prompt and the reminder at level 0."""
        return self.practice_prompt(moment), self.reminder()

    def answer_for_the_youngest(self, moment: Moment) -> str | None:
        """In plainer words than the step's own, if the game has any."""
        return None

    def where(self, moment: Moment, places: Sequence[Place]) -> str:
        """Where some cards lie, which tells them from others of the same ranks."""
        return _("Piles %(piles)s", piles=pile_numbers(pile for pile, depth in places))

    def level_words(self, level: int) -> str:
        return translated(self.levels[level]) if level in self.levels else ""

    def explained(self, mistake: Mistake, level: int = 1) -> Explained:
        found = self.mistakes.get(mistake) or Explained(IN_EITHER_GAME[mistake], "")
        if level == 0 and self.target and mistake is not Mistake.MISSED:
            words = Message("Cards that do not make %(target)d", target=self.target)
            return found._replace(words=words)
        return found

    def prompt(self, moment: Moment) -> str:
        return _("What happens next?")

    def match_name(self, moment: Moment, match: Match) -> str:
        """Tell a match from others of the same ranks."""
        return self.where(moment, match.places)

    def reason(self, moment: Moment, question: Question) -> str:
        raise NotImplementedError
