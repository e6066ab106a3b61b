"""A move needs each open prompt's card several times, and the next move compares with it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, wraps

from bot.cards.card import Card
from rules.state.prompt import Prompt
from rules.state.table import Table

REMEMBERED = 500

Draw = Callable[[Prompt, Table], Card]


@dataclass(slots=True, unsafe_hash=True)
class _Subject:
    identity: tuple[object, ...]
    # Holding these keeps any other object from taking their ids.
    prompt: Prompt = field(compare=False)
    table: Table = field(compare=False)


def drawn_once(draw: Draw) -> Draw:
    """Documents are frozen, so the very same ones give the same card. Nothing can go stale."""

    @lru_cache(maxsize=REMEMBERED)
    def remembered(subject: _Subject) -> Card:
        return draw(subject.prompt, subject.table)

    @wraps(draw)
    def look_up(prompt: Prompt, table: Table) -> Card:
        parts = prompt, table.campaign, *table.characters.values(), *table.scenes.values()
        identity = table.channel, table.parents.get(table.channel), *map(id, parts)
        return remembered(_Subject(identity, prompt, table))

    return look_up
