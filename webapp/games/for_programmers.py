"""Each game's second lesson. Links carry the slugs, so those never change."""

from functools import partial

from simulation.messages import Message
from webapp.games.lessons import Scene

_scene = partial(Scene, shows_code=True)

TEN_TWENTY_THIRTY_FOR_PROGRAMMERS = (
    _scene(
        "queues", 148, 0,
        Message("Eight queues"),
        Message(
            "The hand and each pile is a queue of values. A deal moves the hand's front to a "
            "pile's back."
        ),
        steps=2,
        quiz="moves",
    ),
    _scene(
        "both-ends", 338, 22,
        Message("Both ends"),
        Message("A pick-up takes from both ends of a pile, so a pile needs a double-ended queue."),
        quiz="check",
    ),
    _scene(
        "order-of-checks", 13, 26,
        Message("The order of checks"),
        Message(
            "Try the three sums in order, and stop at the first that fits. A later one is never "
            "reached."
        ),
        quiz="check",
    ),
    _scene(
        "count", 939, 44,
        Message("The ending and the count"),
        Message(
            "The judge wants the cards dealt, with the first seven. Look for an ending only when "
            "there is no match."
        ),
        quiz="prints",
    ),
    _scene(
        "set", 11613, 98,
        Message("A set of positions"),
        Message(
            "Before each deal, put the position in a set. Its key is every value, with the "
            "boundaries between the queues."
        ),
        quiz="set",
    ),
    _scene(
        "reversed-triple", 112, 22,
        Message("A misreading: the order"),
        Message(
            "Appending each card as it is removed can turn the triple round. It joins the hand in"
            " pile order."
        ),
        yours="23-in-popleft.1.TD-pop.1.7D-pop.1.3H-append.hand.7D-append.hand.3H-append.hand.TD",
        quiz="moves",
    ),
    _scene(
        "no-chains", 92, 34,
        Message("A misreading: if for while"),
        Message("After a pick-up the same pile may match again. This solution deals instead."),
        yours="35-in-popleft.hand.TD-append.6.TD",
        quiz="moves",
    ),
    _scene(
        "input-and-output", 1, 96,
        Message("Input and output"),
        Message(
            "Read 52 values for each deck, until a 0. Print one line for each. Then run the test "
            "pack, and check it at the desk."
        ),
        quiz="prints",
    ),
)  # fmt: skip

SHUFFLING_PATIENCE_FOR_PROGRAMMERS = (
    _scene(
        "queues", 10, 3,
        Message("A queue and stacks"),
        Message(
            "The hand is a queue. Each pile is a stack, of which only the top and the size "
            "matter."
        ),
        quiz="moves",
    ),
    _scene(
        "cover", 10, 5,
        Message("A cover"),
        Message(
            "A cover deals one card to each pile of the match, in pile order. Nothing is ever "
            "removed."
        ),
        quiz="moves",
    ),
    _scene(
        "order-of-checks", 318, 8,
        Message("The order of checks"),
        Message(
            "Go through the piles in order, and stop at the first that is in a match. A later "
            "match is never reached."
        ),
        quiz="check",
    ),
    _scene(
        "count", 93, 24,
        Message("The ending and the count"),
        Message(
            "An overflow names the card that has no place, which is one more than the cards "
            "dealt."
        ),
        quiz="prints",
    ),
    _scene(
        "empty-hand", 85, 29,
        Message("An empty hand"),
        Message(
            "The hand can run out in mid-cover. Check before every card, and not only before "
            "every step."
        ),
        quiz="moves",
    ),
    _scene(
        "rank-order", 157, 5,
        Message("A misreading: rank order"),
        Message(
            "This solution covers the jack, then the queen, then the king. The rules go by pile."
        ),
        yours="6-in-popleft.hand.TC-append.5.TC-popleft.hand.2H-append.1.2H-popleft.hand.QD-append.4.QD",
        quiz="moves",
    ),
    _scene(
        "pairs-first", 318, 8,
        Message("A misreading: pairs first"),
        Message(
            "This solution looks for a triple only when there is no pair. The earliest pile "
            "should decide."
        ),
        yours="9-in-popleft.hand.3S-append.2.3S-popleft.hand.KS-append.6.KS-popleft.hand.JH-append.1.JH-popleft.hand.7H-append.5.7H-popleft.hand.5H-append.7.5H",
        quiz="moves",
    ),
    _scene(
        "input-and-output", 1, 30,
        Message("Input and output"),
        Message(
            "Read 52 cards for each deck, until a #. Print its number and the sizes. Then run the"
            " test pack, and check it at the desk."
        ),
        quiz="prints",
    ),
)  # fmt: skip
