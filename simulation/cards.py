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


def rank_label(card: Card) -> str:
    """The rank as it is printed on the card."""
    return "10" if card[0] == "T" else card[0]
