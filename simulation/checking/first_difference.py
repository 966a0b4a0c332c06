"""The first step at which a solution parts from the rules, and what each does there."""

from itertools import chain, pairwise
from typing import NamedTuple

from simulation.checking.key import Fault
from simulation.checking.misreadings.misreading import Misreading
from simulation.game import Game
from simulation.judging.judge import Judged
from simulation.judging.trace import written
from simulation.messages import Message
from simulation.operations import Operation, operations
from simulation.rules import Step
from simulation.timeline import Moment, play


class Difference(NamedTuple):
    step: int
    should: Message
    does: Message
    #: What the solution does there, which is nothing where it ends the game.
    operations: tuple[Operation, ...] = ()
    is_after: bool = True  #: whether they part after that step, or in it


def first_difference(game: Game, misreading: Misreading, fault: Fault) -> Difference:
    judged = fault.judged
    wrong_way = misreading.play(judged.deck)
    wrong = next(wrong_way)
    for true, following in pairwise(chain(play(game.rules, judged.deck), [None])):
        assert true
        if wrong.ending:
            return Difference(
                true.number, what_follows(game, judged, following), ends(fault.answer.line)
            )
        if not following:
            goes_on = [next(wrong_way)]
            does = doing(game, goes_on)
            return Difference(true.number, ends(fault.expected), does, _operations_in(goes_on))
        # A misreading may take several steps over the cards of one true step.
        taken = [wrong := next(wrong_way)]
        while (
            wrong.step
            and wrong.step.dealt_to
            and not wrong.ending
            and wrong.position.dealt < following.position.dealt
        ):
            taken.append(wrong := next(wrong_way))
        if written(game.format, wrong.position) != written(game.format, following.position):
            should, does = doing(game, [following]), doing(game, taken)
            if str(should) == str(does):
                should, does = _by_place(game, following), _by_place(game, taken[0])
            return Difference(following.number, should, does, _operations_in(taken), False)
    raise AssertionError("the true game has a last step")


def _operations_in(moments: list[Moment]) -> tuple[Operation, ...]:
    return tuple(one for moment in moments if moment.step for one in operations(moment.step))


def _by_place(game: Game, moment: Moment) -> Message:
    """For two triples with the same values."""
    match = moment.step.match if moment.step else None
    if not match:
        return doing(game, [moment])
    return Message(
        "Move cards %(places)s of pile %(pile)d (%(cards)s) to the hand, counting from its oldest.",
        places=", ".join(str(depth + 1) for _, depth in match.places),
        pile=match.places[0][0] + 1,
        cards=game.format.words(match.cards),
    )


def cut_short(game: Game, fault: Fault) -> Difference:
    """Find where a solution stopped that plays correctly, from the count that it gives."""
    moment, following = next(
        (moment, following)
        for moment, following in pairwise(chain(play(game.rules, fault.judged.deck), [None]))
        if moment and moment.position.dealt >= fault.answer.cards and not moment.options
    )
    should = what_follows(game, fault.judged, following)
    return Difference(moment.number, should, ends(fault.answer.line))


def what_follows(game: Game, judged: Judged, following: Moment | None) -> Message:
    if following:
        return doing(game, [following])
    return ends(game.format.line(judged.number, judged.result))


def ends(line: str) -> Message:
    return Message('End the game, with "%(line)s".', line=" ".join(line.split()))


def doing(game: Game, moments: list[Moment]) -> Message:
    steps: list[Step] = [moment.step for moment in moments if moment.step]
    first = steps[0]
    piles = [pile + 1 for step in steps for pile in step.dealt_to]
    if first.match and not piles:
        cards, pile = game.format.words(first.match.cards), first.after.active + 1
        return Message(
            "Move %(cards)s from pile %(pile)d to the hand, in that order.", cards=cards, pile=pile
        )
    cards = game.format.words(first.before.hand[: len(piles)])
    if len(piles) == 1:
        return Message("Deal %(card)s to pile %(pile)d.", card=cards, pile=piles[0])
    return Message(
        "Deal %(cards)s to piles %(piles)s, in that order.",
        cards=cards,
        piles=", ".join(map(str, piles)),
    )
