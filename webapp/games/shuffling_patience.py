"""Shuffling Patience in words."""

from collections.abc import Mapping, Sequence

from simulation.cards import DECK_SIZE, RANK_NUMBER, Card, Cards
from simulation.game import RULE_BOOK
from simulation.games import SHUFFLING_PATIENCE
from simulation.messages import Message
from simulation.odds.tally import Share, Tally
from simulation.playing.questions import Question, about_groups
from simulation.rules import Match, Outcome, Place, Position
from simulation.shuffling_patience import COURT, PAIR_TOTAL, PILES, is_group
from simulation.timeline import Moment
from webapp.games.checks import Check, Found, outcome_of_check
from webapp.games.for_programmers import SHUFFLING_PATIENCE_FOR_PROGRAMMERS
from webapp.games.histograms import Histogram
from webapp.games.lessons import SHUFFLING_PATIENCE_LESSON
from webapp.games.mistakes import SHUFFLING_PATIENCE_MISTAKES
from webapp.games.names import added, card_name, pile_numbers
from webapp.games.presenter import GRID, Presenter
from webapp.web.language import _

SMALLER_GRIDS = ((3, 3), (3, 4))
_LEVELS = {
    0: Message("Two to four piles, and numbers only."),
    1: Message("A few piles, and pairs only."),
    2: Message("More piles, with near misses."),
    3: Message("Traps, and more than one match."),
}


class ShufflingPatiencePresenter(Presenter):
    game = SHUFFLING_PATIENCE
    board = GRID
    picture = (80, 5)
    lesson = SHUFFLING_PATIENCE_LESSON
    for_programmers = SHUFFLING_PATIENCE_FOR_PROGRAMMERS
    asks_questions = True
    mistakes = SHUFFLING_PATIENCE_MISTAKES
    levels = _LEVELS
    target = PAIR_TOTAL
    is_a_race = True
    match_examples = (("4H* 7S*", "11"), ("AC* TD*", "11"), ("JS* QH* KC*", "✓"))
    unnamed_rules = RULE_BOOK
    histogram = Histogram("piles", width=1, first=2, last=17, by_outcome=False)
    measures = ("dealt", "chain", "piles")

    @property
    def name(self) -> str:
        return _("Shuffling Patience")

    def summary(self) -> list[str]:
        return [
            _("Deal cards face up into a grid with room for 16 piles."),
            _("Two cards that total 11 are a match, and so are J, Q and K. New cards cover them."),
            _("Place all 52 cards to win. Need a 17th pile and you are out of room."),
        ]

    def sentence(self, moment: Moment) -> str:
        step, position = moment.step, moment.position
        if not step:
            return _("The table is empty, with room for 16 piles.")
        if not step.match:
            return _(
                "There was no match, so the %(card)s starts pile %(pile)d.",
                card=card_name(position.piles[-1][-1]),
                pile=len(position.piles),
            )
        values = {"group": group_name(step.match), "piles": pile_numbers(step.dealt_to)}
        if len(step.dealt_to) == len(step.match.cards):
            return _("%(group)s, so piles %(piles)s are covered.", **values)
        if len(step.dealt_to) == 1:
            return _("%(group)s, but the deck ends after covering pile %(piles)s.", **values)
        return _("%(group)s, but the deck ends after covering piles %(piles)s.", **values)

    def ending(self, moment: Moment) -> str:
        assert moment.ending
        position = moment.position
        if moment.ending.outcome is Outcome.WIN:
            cards, piles = sum(map(len, position.piles)), len(position.piles)
            return _(
                "All %(cards)d cards are placed, in %(piles)d piles.", cards=cards, piles=piles
            )
        return _(
            "Card %(number)d, the %(card)s, has nowhere to go.",
            number=position.dealt + 1,
            card=card_name(position.hand[0]),
        )

    def sum_of(self, match: Match) -> str:
        return str(PAIR_TOTAL) if match.kind == "pair" else ""

    def what_matches(self) -> str:
        return _("A match is two cards that total 11, or J, Q and K.")

    def charted(self, position: Position) -> int:
        return len(position.piles)

    def chart_name(self) -> str:
        return _("Piles")

    def introduction(self) -> tuple[str, str, str]:
        return (
            _("Place all 52 cards, against the clock"),
            _("Tap two cards that total 11, or a jack, a queen and a king."),
            _("An ace is 1. New cards cover each match."),
        )

    def tap_value(self, card: Card) -> tuple[int, int]:
        return (0, 3) if RANK_NUMBER[card] in COURT else (RANK_NUMBER[card], 2)

    def reminder(self) -> str:
        return _(
            "A match is two cards that make 11 (A is 1), or J, Q and K together. "
            "If there are several, the earliest pile wins."
        )

    def practice_prompt(self, moment: Moment) -> str:
        return _("Do two cards make 11, or is there a J, Q and K? Tap them.")

    def for_the_youngest(self, moment: Moment) -> tuple[str, str]:
        return _("Do two cards make 11? If so, tap them."), _(
            "Two cards that make 11 are a match. A is 1."
        )

    def answer_for_the_youngest(self, moment: Moment) -> str:
        if not moment.options:
            return _("No two cards make 11.")
        made = f"{added(moment.options[0].cards)} = 11"
        return _("%(sum)s. A match!", sum=made)

    def why_not_deal(self, moment: Moment) -> str:
        return _("Not yet: there is a match to cover.")

    def why_not_take(self, moment: Moment, places: list[Place]) -> str:
        piles = moment.position.piles
        if any(depth != len(piles[pile]) - 1 for pile, depth in places):
            return _("Only the top card of a pile counts.")
        cards = tuple(piles[pile][depth] for pile, depth in places)
        if not is_group(cards):
            return why_no_group(cards)
        if not moment.options:
            return _("That is a match, but no card is left to cover it.")
        earliest = moment.options[0].places[0]
        if earliest in places:
            return _(
                "That is a match, but pile %(pile)d has an earlier partner.", pile=earliest[0] + 1
            )
        return _(
            "That is a match, but pile %(pile)d is in one too, and comes first.",
            pile=earliest[0] + 1,
        )

    def why_it_lost(self, winner: Match, loser: Match) -> str:
        first = next(place for place in winner.places if place not in loser.places)
        values = {
            "piles": pile_numbers(pile for pile, _depth in loser.places),
            "pile": first[0] + 1,
        }
        return _("Piles %(piles)s match too, but pile %(pile)d comes first.", **values)

    def possible_facts(self, outcome: Outcome) -> Mapping[str, Sequence[int]]:
        chain = range(DECK_SIZE // 2)
        if outcome is Outcome.WIN:
            return {
                "dealt": range(DECK_SIZE, DECK_SIZE + 1),
                "piles": range(2, PILES + 1),
                "chain": chain[1:],
            }
        return {
            # A match takes two cards or three.
            "dealt": [PILES, *range(PILES + 2, DECK_SIZE)],
            "piles": range(PILES + 1, PILES + 2),
            "chain": chain,
        }

    def what_ifs(self, tally: Tally) -> dict[str, Share]:
        return {
            _("Win on a %(rows)d × %(columns)d grid", rows=rows, columns=columns): (
                tally.share_up_to("piles", rows * columns)
            )
            for rows, columns in SMALLER_GRIDS
        }

    def rule_lines(self) -> list[str]:
        return [
            _("Find the earliest pile that is in a match."),
            _("A pair totalling 11? Cover both."),
            _("Jack, queen and king? Cover all three."),
            _("No match? Start a new pile."),
        ]

    def rule_line(self, moment: Moment) -> int | None:
        if not moment.step:
            return None
        return len(moment.step.match.cards) - 1 if moment.step.match else 3

    def pseudo_code(self) -> list[str]:
        return [
            _("Start with no piles"),
            _("While the hand has cards:"),
            "\t" + _("Find the earliest pile that is in a match"),
            "\t" + _("If there is one:"),
            "\t\t" + _("Cover the match's piles, in pile order"),
            "\t" + _("Else, 16 piles already? Overflow"),
            "\t" + _("Else deal a card to a new pile"),
            _("Win, and print each pile's size"),
        ]

    def code_line(self, moment: Moment) -> int:
        if moment.ending:
            return 7 if moment.ending.outcome is Outcome.WIN else 5
        return 0 if not moment.step else 4 if moment.step.match else 6

    def checks(self, position: Position, matches: list[Match], taken: Match | None) -> list[Check]:
        made: list[Check] = []
        for at, pile in enumerate(position.piles):
            starting_here: list[Match | None] = [one for one in matches if one.places[0][0] == at]
            is_in_one = any(place[0] == at for one in matches for place in one.places)
            for one in starting_here or ([] if is_in_one else [None]):
                is_over = any(check.found is Found.TAKEN for check in made)
                piles = pile_numbers(place[0] for place in one.places) if one else at + 1
                words = f"{piles}: {added(one.cards if one else pile[-1:])}"
                if found := outcome_of_check(one, taken, is_over):
                    made.append(Check(words, found))
        return made[:PILES]

    def in_values(self, moment: Moment) -> str:
        if not moment.step or moment.step.match:
            return self.sentence(moment)
        return _(
            "There was no match, so the hand’s front, %(value)s, starts pile %(pile)d.",
            value=self.value_name(moment.position.piles[-1][-1]),
            pile=len(moment.position.piles),
        )

    def about_the_line(self, end: Moment) -> str:
        if end.position.hand:
            return _("The judge names that card.")
        return _("The judge prints each pile’s size.")

    def about_the_count(self) -> str:
        return _("A cover is one step, but deals two or three cards.")

    def question(self, moment: Moment) -> Question | None:
        return about_groups(moment)

    def prompt(self, moment: Moment) -> str:
        return _("Tap the match that is covered next, or “No match”.")

    def reason(self, moment: Moment, question: Question) -> str:
        if not question.answer:
            return _("No pair totals 11, and J, Q and K are not all showing, so a new pile starts.")
        piles = pile_numbers(pile for pile, depth in question.answer.places)
        values = {"group": group_name(question.answer), "piles": piles}
        if len(self.game.rules.matches(moment.position)) > 1:
            return _("%(group)s, on piles %(piles)s.", **values)
        return _("%(group)s, on piles %(piles)s. It is the only match.", **values)


def why_no_group(cards: Cards) -> str:
    numbers = [RANK_NUMBER[card] for card in cards]
    if COURT.intersection(numbers):
        return _("Court cards go only as a set: one jack, one queen and one king.")
    if len(cards) != 2:
        return _("A pair is two cards that total 11.")
    return _("%(cards)s is %(total)d, not 11.", cards=added(cards), total=sum(numbers))


def group_name(match: Match) -> str:
    if match.kind == "pair":
        return _("A pair: %(cards)s = 11", cards=added(match.cards))
    return _("Jack, queen and king")
