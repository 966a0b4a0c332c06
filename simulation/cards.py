"""A card is a rank and a suit, such as "TS". A deck is 52 cards, the first dealt first."""

Card = str
Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
DECK_SIZE = len(PACK)

#: Ace is 1 and king is 13.
RANK_NUMBER = {card: RANKS.index(card[0]) + 1 for card in PACK}


def is_real_pack(deck: Cards) -> bool:
    return sorted(deck) == sorted(PACK)


def doubled_and_missing(deck: Cards) -> tuple[Cards, Cards]:
    """What keeps a deck from being a pack."""
    doubled = tuple(card for card in PACK if deck.count(card) > 1)
    return doubled, tuple(card for card in PACK if card not in deck)


def rank_label(card: Card) -> str:
    """The rank as it is printed on the card."""
    return "10" if card[0] == "T" else card[0]
