"""The scenes of each game's lesson. Links carry their slugs, so those never change."""

from typing import NamedTuple

from simulation.messages import Message


class Scene(NamedTuple):
    slug: str
    deal: int
    first: int  #: the step just before the telling one
    title: Message
    text: Message
    steps: int = 1
    hand_face_up: bool = False
    #: Whether it opens with a question, where its first step has one.
    asks: bool = True
    #: Whether a match that led to its first step is what it is about, and so is shown.
    shows_match: bool = False
    #: Which of the game's `rule_lines` it is about, where its steps alone would light another.
    rule: int | None = None
    point: str = ""  #: the cards that its first step points at, as a link has them
    compares: bool = False  #: whether a draw opens with its two positions side by side
    shows_code: bool = False  #: whether it is shown in the programmer's view
    yours: str = ""  #: where a wrong solution parts from the rules, and how, as a link has it
    quiz: str = ""  #: which of `QUIZZES` it asks, in place of asking for a match

    @property
    def last(self) -> int:
        return self.first + self.steps


TEN_TWENTY_THIRTY_LESSON = (
    Scene(
        "dealing", 148, 0,
        Message("Dealing"),
        Message("Cards go on the piles in turn. An ace is 1. A jack, queen or king is 10."),
        steps=2,
    ),
    Scene(
        "first-two-and-last", 148, 22,
        Message("First two and last"),
        Message("After each card, add the pile's first two and its last. Is it 10, 20 or 30?"),
    ),
    Scene(
        "first-and-last-two", 338, 22,
        Message("First and last two"),
        Message("If that fails, try the pile's first card with its last two."),
    ),
    Scene(
        "last-three", 231, 23,
        Message("Last three"),
        Message("If that fails too, try the last three. No other three count."),
    ),
    Scene(
        "priority", 13, 26,
        Message("When two fit"),
        Message("Here A + 3 + 6 and 7 + 7 + 6 both fit. The pattern that is tried first wins."),
    ),
    Scene(
        "rejoining", 112, 22,
        Message("Back to the deck"),
        Message("A match goes to the bottom of the deck in pile order, the oldest card first."),
        hand_face_up=True,
    ),
    Scene(
        "chain", 92, 33,
        Message("A chain"),
        Message("After a match, look at the same pile again before you deal."),
        steps=2, rule=4,
    ),
    Scene(
        "cleared-pile", 17, 16,
        Message("A cleared pile"),
        Message("A pile with no cards left is gone for good, and the deal skips it."),
    ),
    Scene(
        "saved", 50, 73,
        Message("Saved at the last"),
        Message("An empty deck is not yet a loss. A match comes first, and refills it."),
        steps=2,
    ),
    Scene("win", 939, 44, Message("A win"), Message("Clear the last pile, and the game is won.")),
    Scene(
        "loss", 1, 96,
        Message("A loss"),
        Message("With the deck empty and no match, the game is lost."),
    ),
    Scene(
        "draw", 11613, 79,
        Message("A draw"),
        Message("If the same values come back in the same places, the game would loop for ever."),
        steps=20, asks=False, compares=True,
    ),
)  # fmt: skip

SHUFFLING_PATIENCE_LESSON = (
    Scene(
        "new-pile", 10, 3,
        Message("A new pile"),
        Message("When there is nothing to cover, the next card starts a pile. An ace counts 1."),
    ),
    Scene(
        "pair", 10, 5,
        Message("A pair"),
        Message("Two top cards that total 11 each get a new card, in pile order."),
    ),
    Scene(
        "court", 157, 5,
        Message("Jack, queen and king"),
        Message("Court cards go only as a full set, covered in pile order and not by rank."),
    ),
    Scene(
        "earliest-pile", 318, 8,
        Message("The earliest pile"),
        Message("Of two matches, take the one with the earliest pile. Pairs have no priority."),
        rule=0,
    ),
    Scene(
        "earliest-partner", 236, 7,
        Message("The earliest partner"),
        Message("The 5 could go with either 6. It takes the earlier one."),
    ),
    Scene(
        "indivisible", 69, 5,
        Message("Finish the cover"),
        Message("The first new card, a 7, pairs with the 4. That waits until the cover is done."),
        steps=2,
    ),
    Scene(
        "deck-ends", 85, 29,
        Message("The deck runs out"),
        Message("If the deck ends in mid-cover, play it as far as it goes. That is a win."),
    ),
    Scene(
        "overflow", 93, 24,
        Message("Out of room"),
        Message("With 16 piles and nothing to cover, the next card has nowhere to go."),
    ),
)  # fmt: skip
