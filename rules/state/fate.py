"""Reading d8s as Contingency does. Every game borrows this for the Fate roll."""

from collections.abc import Sequence
from enum import IntEnum

from rules.message import Message, _


class Outcome(IntEnum):
    DISASTROUS = 0
    GRIM = 1
    MIXED = 2
    CLEAN = 3
    CRITICAL = 4

    @property
    def label(self) -> Message:
        return (_("Disastrous"), _("Grim"), _("Mixed"), _("Clean"), _("Critical"))[self]

    @classmethod
    def at(cls, level: int) -> "Outcome":
        return cls(max(cls.DISASTROUS, min(level, cls.CRITICAL)))


def level_of(faces: Sequence[int]) -> int:
    """The highest die decides. Each 8 past the second is a level above Critical."""
    best = max(faces)
    if best == 8:
        return Outcome.MIXED + faces.count(8)
    if best >= 6:
        return Outcome.MIXED
    return Outcome.GRIM if best > 1 else Outcome.DISASTROUS
