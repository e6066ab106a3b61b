"""A move needs each open prompt's card several times, and the next move compares with it."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial, wraps
from weakref import ref

from bot.cards.card import Card
from rules.model import Model
from rules.state.prompt import Prompt
from rules.state.table import Table

REMEMBERED = 1024

Draw = Callable[[Prompt, Table], Card]


class Drawn:
    """Documents are frozen, so the very same ones give the same card. Nothing can go stale.

    A card is forgotten as soon as one of its documents is, before another can take its id.
    """

    def __init__(self) -> None:
        self._cards: dict[Hashable, tuple[Card, list[ref[Model]]]] = {}

    def card(self, documents: Sequence[Model], rest: Hashable, draw: Callable[[], Card]) -> Card:
        """`rest` is whatever else the card depends on."""
        key = rest, *map(id, documents)
        if known := self._cards.get(key):
            return known[0]
        if len(self._cards) >= REMEMBERED:
            self._cards.clear()
        card, forget = draw(), partial(self._cards.pop, key)
        self._cards[key] = card, [ref(document, forget) for document in documents]
        return card


def drawn_once(draw: Draw) -> Draw:
    drawn = Drawn()

    @wraps(draw)
    def look_up(prompt: Prompt, table: Table) -> Card:
        documents = prompt, table.campaign, *table.characters.values(), *table.scenes.values()
        where = table.channel, table.parents.get(table.channel)
        return drawn.card(documents, where, partial(draw, prompt, table))

    return look_up
