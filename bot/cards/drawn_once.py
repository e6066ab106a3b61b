"""A move needs each open card several times, and the next move compares with it."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Generic, TypeVar
from weakref import ref

from rules.model import Model
from rules.state.table import Table

REMEMBERED = 1024

T = TypeVar("T")


class Drawn(Generic[T]):
    """Documents are frozen, so the very same ones give the same card. Nothing can go stale.

    A card is forgotten as soon as one of its documents is, before another can take its id.
    """

    def __init__(self) -> None:
        self._cards: dict[Hashable, tuple[T, list[ref[Model]]]] = {}

    def of(self, documents: Sequence[Model], rest: Hashable, draw: Callable[[], T]) -> T:
        """`rest` is whatever else the card depends on."""
        key = rest, *map(id, documents)
        if known := self._cards.get(key):
            return known[0]
        if len(self._cards) >= REMEMBERED:
            self._cards.clear()
        card, forget = draw(), partial(self._cards.pop, key)
        self._cards[key] = card, [ref(document, forget) for document in documents]
        return card

    def at(self, table: Table, draw: Callable[[], T]) -> T:
        """For what depends on the whole table."""
        documents = table.campaign, *table.characters.values(), *table.scenes.values()
        return self.of(documents, (table.channel, table.parents.get(table.channel)), draw)
