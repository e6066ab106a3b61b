"""A channel's journal, as one person may read it."""

from dataclasses import dataclass

from rules.message import Text

PAGE = 12


@dataclass(frozen=True, slots=True)
class Logged:
    at: float
    line: Text
    undone: bool
    private: bool


@dataclass(frozen=True, slots=True)
class LogPage:
    entries: list[Logged]
    """Oldest first."""
    start: int
    """How many entries come before these."""
    total: int
    seen: int
    """How many entries there are up to the reader's own last action."""
