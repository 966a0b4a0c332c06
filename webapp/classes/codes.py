"""Join codes, and slowing down whoever guesses at them."""

import re
import secrets

from cachetools import TTLCache

from simulation import limits
from simulation.letters import in_plain_forms
from webapp.store.database import SECONDS_PER_DAY
from webapp.web.rates import MOST_ADDRESSES, RateLimit

#: No two of these look alike on a projector, in either letter case.
ALPHABET = "ACDEFHJKMNPRTWXY347"
LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def tidied(typed: str) -> str:
    return re.sub(r"[\s-]", "", in_plain_forms(typed)).upper()


class Doorkeeper:
    """After too many wrong codes, an address may use only the codes that it already knows.

    So a guesser learns nothing more, while the class behind the same address carries on.
    """

    def __init__(self) -> None:
        self.misses = RateLimit(limits.WRONG_CODES_PER_MINUTE)
        self.known: TTLCache[tuple[str, str], bool] = TTLCache(MOST_ADDRESSES, ttl=SECONDS_PER_DAY)

    def may_try(self, address: str, code: str) -> bool:
        return (address, code) in self.known or not self.misses.reached(address)

    def tried(self, address: str, code: str, exists: bool) -> None:
        if exists:
            self.known[address, code] = True
        elif (address, code) not in self.known:
            self.misses.count(address)
