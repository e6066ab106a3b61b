"""Who makes a move, and where."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Actor:
    user: int
    name: str
    guild: int | None
    channel: int
    parents: tuple[int, ...] = ()
    """What the channel sits in, nearest first: a thread's channel, then its category."""
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    acting_as: str | None = None
    """The `as` option: a character's name or id."""
    says: str = ""
    """The `say` option: narration for the action's card."""
