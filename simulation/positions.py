"""Any position as one word, such as 4S5H6D-x-KC-9H-2S-3S-7D-5C8C. Links carry this form.

It is the piles in order, each oldest card first, and then the hand, front first. `x` is no cards.
"""

from simulation import limits
from simulation.cards import DECK_SIZE, PACK, Cards
from simulation.messages import InputError, quoted, thousands
from simulation.rules import Position, Rules

_NO_CARDS = "x"


def word_for(position: Position) -> str:
    return "-".join("".join(cards) or _NO_CARDS for cards in (*position.piles, position.hand))


def position_in(
    rules: Rules,
    word: str,
    last: int | None = None,
    dealt: int | None = None,
    turn: int | None = None,
) -> Position:
    """Read a position. Pile number `last` is looked at first, and `turn` gets the next card."""
    *piles, hand = map(cards_in, word.split("-"))
    if len(rules.pile_counts) > 1 and piles == [()]:
        piles = []
    _check(rules, piles, hand)
    usual = plain_position(tuple(piles), hand)
    if last is not None and not 1 <= last <= max(1, len(piles)):
        raise InputError("This position has no pile %(pile)d to look at first.", pile=last)
    if turn is not None and not 1 <= turn <= len(piles):
        raise InputError("This position has no pile %(pile)d to deal to next.", pile=turn)
    if dealt is not None and dealt > limits.CARDS_PER_DECK:
        raise InputError(
            "A position has at most %(limit)s cards dealt.", limit=thousands(limits.CARDS_PER_DECK)
        )
    return usual._replace(
        active=last - 1 if last else usual.active,
        dealt=usual.dealt if dealt is None else dealt,
        turn=turn - 1 if turn else None,
    )


def plain_position(piles: tuple[Cards, ...], hand: Cards) -> Position:
    """Take the cards on the table as those dealt, and the last pile that has any as the latest."""
    active = max((at for at, pile in enumerate(piles) if pile), default=0)
    return Position(piles, hand, sum(map(len, piles)), active)


def cards_in(word: str) -> Cards:
    """Read cards that are run together, as a link has them."""
    letters = word.upper().replace("10", "T") if word.lower() != _NO_CARDS else ""
    cards = tuple(letters[start : start + 2] for start in range(0, len(letters), 2))
    for number, card in enumerate(cards if word else ("",), 1):
        if card not in PACK:
            raise InputError(
                "Card %(number)d of this link, %(text)s, is not a card.",
                number=number,
                text=quoted(card),
            )
    return cards


def _check(rules: Rules, piles: list[Cards], hand: Cards) -> None:
    counts = rules.pile_counts
    if not counts:
        raise InputError("This game cannot start from a position.")
    if len(counts) == 1 and len(piles) not in counts:
        raise InputError(
            "A position has %(count)d piles and then the deck, but this has %(found)d. "
            "Write x for one with no cards.",
            count=counts[0],
            found=len(piles),
        )
    if len(piles) not in counts:
        raise InputError(
            "A position has at most %(count)d piles, but this has %(found)d.",
            count=counts[-1],
            found=len(piles),
        )
    if len(counts) > 1 and not all(piles):
        raise InputError(
            "Pile %(pile)d has no cards, which cannot be in this game.", pile=piles.index(()) + 1
        )
    if (found := len(hand) + sum(map(len, piles))) > DECK_SIZE:
        raise InputError("A position has at most 52 cards, but this has %(found)d.", found=found)
