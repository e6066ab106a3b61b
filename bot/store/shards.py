"""Which servers a process serves, when several share a database."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, true


@dataclass(frozen=True, slots=True)
class Shards:
    ids: Sequence[int] | None = None
    """None is all of them."""
    count: int | None = None

    @property
    def has_first(self) -> bool:
        """Shard 0 gets the DMs, and does whatever only one process should."""
        return self.ids is None or 0 in self.ids

    def serve(self, guild: ColumnElement[int]) -> ColumnElement[bool]:
        """Whether a row is this process's to act on, by Discord's formula."""
        if self.ids is None:
            return true()
        return (func.coalesce(guild, 0) // (1 << 22) % self.count).in_(self.ids)
