"""Counting how often each address does something."""

from cachetools import TTLCache

MOST_ADDRESSES = 50_000


class RateLimit:
    """So many times in the minute that starts with an address's first."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        # A count is changed in place, since storing it again would restart its minute.
        self.counts: TTLCache[str, list[int]] = TTLCache(MOST_ADDRESSES, ttl=60)

    def count(self, address: str) -> None:
        self.counts.setdefault(address, [0])[0] += 1

    def reached(self, address: str) -> bool:
        return self.counts.get(address, [0])[0] >= self.per_minute
