"""The faults in 10-20-30 that no one deck can show: giving up, and remembering between decks."""

from simulation.checking.diagnosis import SAMPLE, Answers, Diagnosis, different_decks
from simulation.checking.first_difference import cut_short
from simulation.checking.key import AnswerKey, Fault
from simulation.checking.misreadings.ten_twenty_thirty import GIVES_UP, REMEMBERS, remembering
from simulation.ten_twenty_thirty import PILES
from simulation.timeline import play

#: A false draw or a lost line can be chance. A cap is blamed only for a long game, or for several.
_LONG_GAME_CARDS = 500
_SEVERAL_DECKS, _LOWEST_CAP = 3, 100


def with_false_draws(key: AnswerKey, answers: Answers, found: list[Diagnosis]) -> list[Diagnosis]:
    if len(answers) < len(key):
        return found or _dropping_long_games(key, answers)
    if not (faults := key.faults(answers)) or not all(map(_is_early_draw, faults)):
        return found
    return [*found, *_drawing_long_games(key, answers, faults)] or _remembering(
        key, answers, faults
    )


def _is_early_draw(fault: Fault) -> bool:
    return fault.answer.result[0] == "Draw" and fault.answer.cards <= fault.judged.result.dealt


def _longest_right(key: AnswerKey, answers: Answers) -> int:
    decks = zip(key.truth, key.answers, answers, strict=True)
    right = (one for one, expected, answer in decks if answer.result == expected.result)
    return max((one.result.dealt for one in right), default=0)


def _lowest_cap(decks: int) -> int:
    return _LOWEST_CAP if decks >= _SEVERAL_DECKS else _LONG_GAME_CARDS


def _drawing_long_games(key: AnswerKey, answers: Answers, faults: list[Fault]) -> list[Diagnosis]:
    """Blame a cap where every game past some length, and no other, is the same early draw."""
    first, longest = faults[0], _longest_right(key, answers)
    if any(fault.answer.result != first.answer.result for fault in faults):
        return []
    if first.answer.cards >= max(longest, _lowest_cap(different_decks(faults))):
        return [Diagnosis(GIVES_UP, first.judged, cut_short(key.game, first))]
    # A count that no game can have does not show where the cap is.
    shortest = min(fault.judged.result.dealt for fault in faults)
    if first.answer.cards < PILES and shortest > max(longest, _LONG_GAME_CARDS):
        return [Diagnosis(GIVES_UP, first.judged, None)]
    return []


def _dropping_long_games(key: AnswerKey, answers: Answers) -> list[Diagnosis]:
    """Blame a cap where the output is just the judge's, without the lines of the longest games."""
    cap = sorted(one.result.dealt for one in key.truth)[len(answers) - 1]
    kept = [one.number for one in key.truth if one.result.dealt <= cap]
    if [key.answers[number - 1].result for number in kept] != [one.result for one in answers]:
        return []
    dropped = [one for one in key.truth if one.result.dealt > cap]
    # A program that only stopped early has dropped its last decks too.
    gaps = {one.deck for one in dropped if one.number < kept[-1]}
    is_telling = min(one.result.dealt for one in dropped) > _lowest_cap(len(gaps))
    return [Diagnosis(GIVES_UP, dropped[0], None)] if is_telling else []


def _remembering(key: AnswerKey, answers: Answers, faults: list[Fault]) -> list[Diagnosis]:
    """Try keeping every position from deck to deck."""
    first = faults[0]
    # Programs differ on when they start to remember, and the false draw shows when.
    moments = play(key.game.rules, first.judged.deck)
    kept = remembering(next(m.number for m in moments if m.position.dealt >= first.answer.cards))
    if all(key.gives(kept, number, answers[number - 1]) for number in _repeats_first(key, faults)):
        return [Diagnosis(REMEMBERS, first.judged, cut_short(key.game, first))]
    return []


def _repeats_first(key: AnswerKey, faults: list[Fault]) -> list[int]:
    """Choose a sample, in order. It has the first wrong decks, and where each came before."""
    firsts = {one.deck: one.number for one in reversed(key.truth)}
    wrong = [number for one in faults for number in (firsts[one.judged.deck], one.judged.number)]
    return sorted(list(dict.fromkeys([*wrong, *range(1, len(key) + 1)]))[:SAMPLE])
