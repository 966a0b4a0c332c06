"""A card is a rank and a suit, such as "TS". A deck is 52 cards, the first dealt first."""

from collections.abc import Iterable

from simulation.messages import InputError, quoted

Card = str
Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
DECK_SIZE = len(PACK)

#: Ace is 1 and king is 13.
RANK_NUMBER = {card: RANKS.index(card[0]) + 1 for card in PACK}


#: A number from 1 to 13 stands for its rank, in clubs, since suits never matter.
_NAMED = {card: card for card in PACK} | {str(RANK_NUMBER[card]): card for card in PACK[:13]}


def as_deck(cards: Iterable[Card | int]) -> Cards:
    """Make a deck of any 52 cards or numbers, or say why they are none."""
    if isinstance(cards, str | int):
        raise InputError(
            "%(text)s is not a deck. Give a list of 52 cards, as numbered_deal and parse_decks do.",
            text=quoted(str(cards)),
        )
    try:
        deck = tuple([_NAMED[str(card)] for card in cards])
    except KeyError as error:
        raise InputError(
            "%(word)s is not a card. Write a rank and a suit, such as TS, or a number to 13.",
            word=quoted(error.args[0]),
        ) from None
    if len(deck) != DECK_SIZE:
        raise InputError("A deck has 52 cards, but this has %(found)d.", found=len(deck))
    return deck


def is_real_pack(deck: Cards) -> bool:
    return sorted(deck) == sorted(PACK)


def doubled_and_missing(deck: Cards) -> tuple[Cards, Cards]:
    """What keeps a deck from being a pack."""
    doubled = tuple(card for card in PACK if deck.count(card) > 1)
    return doubled, tuple(card for card in PACK if card not in deck)


def rank_label(card: Card) -> str:
    """The rank as it is printed on the card."""
    return "10" if card[0] == "T" else card[0]


def suit_sign(card: Card) -> str:
    return "♣♦♥♠"[SUITS.index(card[1])]
