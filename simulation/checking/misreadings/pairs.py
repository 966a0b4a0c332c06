"""Two misreadings at once."""

from functools import cache
from itertools import combinations

from simulation.checking.misreadings.misreading import Misreading
from simulation.messages import Message
from simulation.rules import Rules
from simulation.timeline import History


@cache
def in_pairs(misreadings: tuple[Misreading, ...]) -> list[Misreading]:
    return [
        Misreading(
            Message("%(one)s, and %(other)s", one=one.name, other=other.name),
            Message("%(one)s %(other)s", one=one.exactly, other=other.exactly),
            _both(one.rules, other.rules),
            other.history if one.history is History else one.history,
            one.miscount + other.miscount,
        )
        for one, other in combinations(misreadings, 2)
        if _can_go_together(one.rules, other.rules)
    ]


def _can_go_together(one: Rules, other: Rules) -> bool:
    """Not two orders of the patterns, nor two ways to compare positions."""
    changed = [
        vars(type(rules)).keys() if type(rules).__base__ is not Rules else ()
        for rules in (one, other)
    ]
    return not (vars(one).keys() & vars(other).keys() or all("key" in names for names in changed))


def _both(one: Rules, other: Rules) -> Rules:
    """Each change wraps the true rules through `super()`, so they stack. The later is outermost."""
    bases = sorted(
        {type(one): 1, type(other): 0}.items(), key=lambda base: (-len(base[0].__mro__), base[1])
    )
    kind = type(
        "Both", tuple(base for base, _ in bases), {"__reduce__": lambda _: (_both, (one, other))}
    )
    rules: Rules = object.__new__(kind)
    vars(rules).update(vars(one) | vars(other))
    return rules
