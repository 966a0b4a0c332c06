"""Pictures made in a worker, and the latest of them kept."""

from collections.abc import Hashable
from dataclasses import replace

from cachetools import LRUCache

from simulation import limits
from webapp.pictures.making import picture
from webapp.tables.deal import Deal
from webapp.web.site import Extension, Site
from webapp.web.workers import FullError, Worker

_KEPT_BYTES = 24_000_000


class Gallery:
    def __init__(self) -> None:
        self.worker = Worker()
        self.kept: LRUCache[Hashable, bytes] = LRUCache(_KEPT_BYTES, getsizeof=len)

    def get(
        self, deal: Deal, steps: range, kind: str, is_light: bool, ask: str = "", view: str = ""
    ) -> bytes:
        # A copy has no timeline, which would be large to send and to keep.
        key = replace(deal), steps, kind, is_light, ask, view
        if found := self.kept.get(key):
            return found
        if self.worker.queue.jobs > limits.WAITING_PICTURES:
            raise FullError(limits.WAITING_PICTURES)
        made = self.kept[key] = self.worker.run(picture, *key, crowd=True)
        return made


class PictureState(Extension):
    def __init__(self, site: Site) -> None:
        self.gallery = Gallery()

    def close(self) -> None:
        self.gallery.worker.stop()
