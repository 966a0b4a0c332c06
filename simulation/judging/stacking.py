"""A stacked deck: a few chosen cards on top of the rest of the pack."""

from simulation.cards import DECK_SIZE, Cards
from simulation.deals import numbered_deal
from simulation.judging.words import OWN_RANK, cards_in, with_suits, words_in
from simulation.messages import InputError, quoted

#: The rest of the pack keeps the order that it has in this deal.
UNDERLYING_DEAL = 1


def stacked_deck(text: str, tens_may_be_courts: bool) -> Cards:
    typed: list[str] = []
    for word in words_in(text):
        cards = cards_in(word, needs_suits=False)
        if not cards:
            raise InputError(
                "%(word)s is not a card. Type ranks such as 7 or K, or cards such as TS.",
                word=quoted(word),
            )
        typed += cards
    if not 1 <= len(typed) <= DECK_SIZE:
        raise InputError("Type from 1 to 52 cards, not %(found)d.", found=len(typed))
    top = with_suits(typed) if tens_may_be_courts else with_suits(typed, OWN_RANK)
    rest = tuple(card for card in numbered_deal(UNDERLYING_DEAL) if card not in top)
    return (top + rest)[:DECK_SIZE]
