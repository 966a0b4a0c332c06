"""What the compiled functions share.

numba's cache does not notice changes to this file, so delete `__pycache__` after editing it.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from simulation.rules import Outcome

F = TypeVar("F", bound=Callable[..., Any])
Bytes = NDArray[np.uint8]
Numbers = NDArray[Any]

#: The kernel's number for an outcome is its place here.
OUTCOMES = tuple(Outcome)
WIN, LOSS, DRAW, OVERFLOW = range(4)
UNFINISHED = 4

#: The columns of a row of facts, as in `simulation.odds.facts.Facts`.
OUTCOME, DEALT, CHAIN, PILES = range(4)


def compiled(function: F) -> F:
    """Compile once and for all, to run without the interpreter's lock."""
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "forceinline": True}
    try:
        return cast(F, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # there is nowhere to keep the cache
        return cast(F, numba.njit(**options)(function))
