"""10-20-30 in words."""

from collections.abc import Mapping, Sequence

from simulation import limits
from simulation.cards import DECK_SIZE, Card
from simulation.games import TEN_TWENTY_THIRTY
from simulation.messages import Message
from simulation.odds.facts import Wanted
from simulation.playing.questions import Question, about_triples
from simulation.rules import Match, Outcome, Place, Position
from simulation.ten_twenty_thirty import PILES, TOTALS, VALUE, total, triples
from simulation.timeline import Moment
from webapp.games.checks import Check, Found, outcome_of_check
from webapp.games.for_programmers import TEN_TWENTY_THIRTY_FOR_PROGRAMMERS
from webapp.games.lessons import TEN_TWENTY_THIRTY_LESSON
from webapp.games.mistakes import TEN_TWENTY_THIRTY_MISTAKES
from webapp.games.names import added, card_name, listed
from webapp.games.presenter import FANS, Presenter
from webapp.web.language import _, translated

#: A pile holds three cards before it is cleared, and takes three more in a loop. One must loop.
_FEWEST_IN_A_DRAW = 3 * PILES + 1
PATTERN_NAMES = {
    "first-two-and-last": Message("First two and last"),
    "first-and-last-two": Message("First and last two"),
    "last-three": Message("Last three"),
}
_ENDS = {
    0: Message("first"),
    1: Message("second"),
    -3: Message("third last"),
    -2: Message("second last"),
    -1: Message("last"),
}
_LEVELS = {
    0: Message("Three cards that make ten, or nearly."),
    1: Message("Short piles."),
    2: Message("Long piles, with near misses."),
    3: Message("Traps, and more than one match."),
}


class TenTwentyThirtyPresenter(Presenter):
    game = TEN_TWENTY_THIRTY
    board = FANS
    picture = (116, 19)
    # Short enough to watch to the end.
    examples = {outcome: Wanted(outcome, dealt=(0, 300)) for outcome in game.outcomes}  # noqa: RUF012
    lesson = TEN_TWENTY_THIRTY_LESSON
    for_programmers = TEN_TWENTY_THIRTY_FOR_PROGRAMMERS
    asks_questions = True
    mistakes = TEN_TWENTY_THIRTY_MISTAKES
    levels = _LEVELS
    target = min(TOTALS)
    first_game_help = "games/ends.html"
    match_examples = (
        ("2H* 3S* 9D 7C 5D*", "10"),
        ("KS* 8D 3C 4H* 6S*", "20"),
        ("AD 7S TH* JC* QD*", "30"),
    )
    total = staticmethod(total)

    @property
    def name(self) -> str:
        return "10-20-30"

    def summary(self) -> list[str]:
        return [
            _(
                "Deal one card at a time round seven piles. An ace is worth 1, "
                "and a jack, queen or king is worth 10."
            ),
            _(
                "Three cards at a pile's ends that total 10, 20 or 30 are a match. "
                "They go back to the deck."
            ),
            _("Clear every pile to win. Run out of cards and you lose."),
        ]

    def sentence(self, moment: Moment) -> str:
        step, pile = moment.step, moment.position.active
        cards = moment.position.piles[pile]
        if not step:
            return _("Seven piles of one card are laid out. The other 45 cards are the deck.")
        if not step.match:
            return _(
                "The %(card)s goes on pile %(pile)d.", card=card_name(cards[-1]), pile=pile + 1
            )
        values = {
            "pattern": translated(PATTERN_NAMES[step.match.kind]),
            "cards": added(step.match.cards),
            "total": total(step.match.cards),
            "pile": pile + 1,
        }
        if cards:
            return _("%(pattern)s: %(cards)s = %(total)d, picked up from pile %(pile)d.", **values)
        return _("%(pattern)s: %(cards)s = %(total)d, which clears pile %(pile)d.", **values)

    def ending(self, moment: Moment) -> str:
        assert moment.ending
        if moment.ending.outcome is Outcome.WIN:
            return _("Every pile is cleared.")
        if moment.ending.outcome is Outcome.LOSS:
            return _("The deck is empty, and there is no match.")
        return _("Only values count, not suits, so the game would loop.")

    def sum_of(self, match: Match) -> str:
        return str(total(match.cards))

    def why_it_lost(self, winner: Match, loser: Match) -> str:
        if loser.kind == "last-three":
            return _("The last three match too, but are tried later.")
        return _("The first and last two match too, but are tried later.")

    def introduction(self) -> tuple[str, str, str]:
        return (
            _("Clear all seven piles to win"),
            _("Tap three cards at a pile’s ends that total 10, 20 or 30."),
            _("An ace is 1. A jack, queen or king is 10."),
        )

    def tap_value(self, card: Card) -> tuple[int, int]:
        return VALUE[card], 3

    def progress(self, position: Position) -> tuple[int, int]:
        return sum(not pile for pile in position.piles), PILES

    def progress_words(self, done: int, whole: int) -> str:
        return _("%(done)d of %(whole)d cleared", done=done, whole=whole)

    def pile_in_play(self, moment: Moment) -> int:
        return moment.position.active + 1

    def reminder(self) -> str:
        return _(
            "For 10, 20 or 30, try the first two with the last, the first with the last two, "
            "then the last three. A is 1; J, Q, K are 10."
        )

    def practice_prompt(self, moment: Moment) -> str:
        return _(
            "Pile %(pile)d: do three cards make 10, 20 or 30? Tap them.",
            pile=self.pile_in_play(moment),
        )

    def for_the_youngest(self, moment: Moment) -> tuple[str, str]:
        return _("Do these three cards make 10? If so, tap them."), _(
            "Three cards that make 10 are a match. A is 1."
        )

    def answer_for_the_youngest(self, moment: Moment) -> str:
        cards = moment.position.piles[moment.position.active]
        made = f"{added(cards)} = {total(cards)}"
        return (
            _("%(sum)s. A match!", sum=made)
            if moment.options
            else _("%(sum)s. No match.", sum=made)
        )

    def where(self, moment: Moment, places: Sequence[Place]) -> str:
        def end(pile: int, depth: int) -> str:
            from_last = depth - len(moment.position.piles[pile])
            name = _ENDS.get(depth if depth < 2 and from_last != -1 else from_last)
            return translated(name) if name else str(depth + 1)

        return listed(end(*place) for place in places)

    def first_hint(self, match: Match) -> str:
        # The table marks the pile already, so that alone would be no help.
        return _(
            "Look at pile %(pile)d. Three of its cards make %(total)d.",
            pile=match.places[0][0] + 1,
            total=total(match.cards),
        )

    def why_not_deal(self, moment: Moment) -> str:
        return _("Not yet: pile %(pile)d has a match to pick up.", pile=self.pile_in_play(moment))

    def why_not_take(self, moment: Moment, places: list[Place]) -> str:
        cards = tuple(moment.position.piles[pile][depth] for pile, depth in places)
        values = {"cards": added(cards), "total": total(cards)}
        if len(cards) != 3 or len({pile for pile, depth in places}) > 1:
            return _("A match is three cards from one pile.")
        if total(cards) not in TOTALS:
            return _("%(cards)s is %(total)d, not 10, 20 or 30.", **values)
        there = moment.position._replace(active=places[0][0])
        if all(match.places != tuple(places) for match in self.game.rules.matches(there)):
            return _(
                "These total %(total)d, but are not the first two and last, "
                "the first and last two, or the last three.",
                **values,
            )
        if there != moment.position:
            return _(
                "These total %(total)d, but only pile %(pile)d is looked at now.",
                pile=self.pile_in_play(moment),
                **values,
            )
        if moment.options[0].kind == "first-two-and-last":
            return _("These total %(total)d, but the first two and the last come first.", **values)
        return _("These total %(total)d, but the first and the last two come first.", **values)

    def possible_facts(self, outcome: Outcome) -> Mapping[str, Sequence[int]]:
        """Cards come back in threes, so a win deals a multiple of three, and a loss 52 more."""
        first, step = {Outcome.WIN: (3 * PILES, 3), Outcome.LOSS: (DECK_SIZE, 3)}.get(
            outcome, (_FEWEST_IN_A_DRAW, 1)
        )
        return {
            "dealt": range(first, limits.CARDS_PER_DECK + 1, step),
            "chain": range(outcome is not Outcome.LOSS, DECK_SIZE // 3 + 1),
        }

    def rule_lines(self) -> list[str]:
        return [
            _("Deal to the next pile."),
            _("10, 20 or 30 in the first two and last?"),
            _("Or in the first and last two?"),
            _("Or in the last three?"),
            _("After a match, look again from 2."),
        ]

    def rule_line(self, moment: Moment) -> int | None:
        if not moment.step:
            return None
        return list(PATTERN_NAMES).index(moment.step.match.kind) + 1 if moment.step.match else 0

    def pseudo_code(self) -> list[str]:
        return [
            _("Deal one card to each of the 7 piles"),
            _("Repeat:"),
            "\t" + _("While the last pile dealt to has a match:"),
            "\t\t" + _("Move the first that fits to the hand"),
            "\t" + _("No piles left? Win"),
            "\t" + _("Hand empty? Loss"),
            "\t" + _("Position in the set? Draw. Else add it"),
            "\t" + _("Deal the hand's front to the next pile"),
        ]

    def code_line(self, moment: Moment) -> int:
        if moment.ending:
            return 4 + self.game.outcomes.index(moment.ending.outcome)
        return 0 if not moment.step else 3 if moment.step.match else 7

    def checks(self, position: Position, matches: list[Match], taken: Match | None) -> list[Check]:
        tried = triples(position)
        if not tried:
            words = _("Pile %(pile)d has fewer than 3 cards", pile=position.active + 1)
            return [Check(words, Found.NOTHING)]
        # A step that deals shows the sums of the previous pile, so say which pile that was.
        no_match = Check(_("Pile %(pile)d has no match", pile=position.active + 1), Found.NOTHING)
        made = [] if taken else [no_match]
        for one in tried:
            is_over = any(check.found is Found.TAKEN for check in made)
            values = " + ".join(map(self.value_name, one.cards))
            words = f"{translated(PATTERN_NAMES[one.kind])}: {values} = {total(one.cards)}"
            if found := outcome_of_check(one if one in matches else None, taken, is_over):
                made.append(Check(words, found))
        return made

    def value_name(self, card: Card) -> str:
        return str(VALUE[card])

    def in_values(self, moment: Moment) -> str:
        step, pile = moment.step, moment.position.active + 1
        if moment.ending and moment.ending.repeats is not None:
            return _(
                "The same values went into the set at step %(step)d, so the game is a draw.",
                step=moment.ending.repeats,
            )
        if step and step.match:
            return _(
                "%(pattern)s: %(values)s = %(total)d. They leave pile %(pile)d for the hand.",
                pattern=translated(PATTERN_NAMES[step.match.kind]),
                values=" + ".join(map(self.value_name, step.match.cards)),
                total=total(step.match.cards),
                pile=pile,
            )
        value = self.value_name(moment.position.piles[pile - 1][-1])
        return _("The hand’s front, %(value)s, joins pile %(pile)d.", value=value, pile=pile)

    def about_the_line(self, end: Moment) -> str:
        return _("Counting the first seven, %(count)d cards were dealt.", count=end.position.dealt)

    def about_the_count(self) -> str:
        return _("The judge counts the first 7. A pick-up is a step, but deals no card.")

    def question(self, moment: Moment) -> Question | None:
        return about_triples(moment)

    def prompt(self, moment: Moment) -> str:
        return _(
            "Look at pile %(pile)d. Tap the match that is picked up, or “No match”.",
            pile=self.pile_in_play(moment),
        )

    def match_name(self, moment: Moment, match: Match) -> str:
        return translated(PATTERN_NAMES[match.kind])

    def reason(self, moment: Moment, question: Question) -> str:
        totals = [total(match.cards) for match in question.choices if match]
        if not question.answer:
            return _(
                "No match: the cards make %(totals)s, not 10, 20 or 30.", totals=listed(totals)
            )
        cards, pattern = question.answer.cards, self.match_name(moment, question.answer)
        values = {"pattern": pattern, "cards": added(cards), "total": total(cards)}
        return _("%(pattern)s: %(cards)s = %(total)d, so it is picked up.", **values)
