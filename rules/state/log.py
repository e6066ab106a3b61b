"""A channel's journal, as one person may read it."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.message import Text

PAGE = 12


@dataclass(frozen=True, slots=True)
class Logged:
    at: float
    line: Text
    undone: bool
    private: bool
    story: str


@dataclass(frozen=True, slots=True)
class LogPage:
    entries: list[Logged]
    """Oldest first."""
    start: int
    """How many entries come before these."""
    total: int
    seen: int
    """How many entries there are up to the reader's own last action."""


class Outline(NamedTuple):
    """A passage before it is read."""

    id: int
    at: float
    size: int


@dataclass(frozen=True, slots=True)
class Passage:
    """An action that is part of the story: it was narrated, or it is in the chronicle."""

    at: float
    line: Text
    story: str
    chronicle: Text
