"""A table inside another site's page."""

from dataclasses import dataclass, replace
from functools import partial

from webapp.tables.links import permanent
from webapp.tables.table import Table

_in_a_frame = partial(permanent, page="/embed")


@dataclass(frozen=True)
class Embed:
    watched: Table

    @property
    def table(self) -> Table:
        """The same table, with links that stay in the frame."""
        return replace(self.watched, address=_in_a_frame)

    @property
    def whole_page(self) -> str:
        return self.watched.here

    @property
    def real_page(self) -> str | None:
        """The embed of the step that a what-if was made from."""
        real = self.watched.real
        return _in_a_frame(real, real.scene, step=real.step) if real else None
