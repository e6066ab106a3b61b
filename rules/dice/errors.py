"""Why notation was not rolled."""

from functools import reduce
from typing import NamedTuple

from rules.errors import RuleError
from rules.message import Text, _, spaced

_CONTEXT = 14  # characters either side of the spot: the excerpt fits a phone


def offer(spelling: Text) -> Text:
    return _("Try: {spelling}", spelling=spelling)


class NotationError(RuleError):
    """Notation that cannot be rolled, the spot at fault, and the right spelling if one is known."""

    def __init__(
        self,
        message: Text,
        text: str = "",
        position: int | None = None,
        spelling: str | None = None,
    ) -> None:
        super().__init__(message if spelling is None else spaced(message, offer(spelling)))
        self.reason = message
        """The message without the spellings on offer, for a card that shows them as buttons."""
        self.text = text
        self.position = position
        self.spelling = spelling
        self.spellings: tuple[str, ...] = (spelling,) if spelling else ()
        """All that are on offer."""

    @property
    def pointer(self) -> str:
        """Two lines for a fixed-width font: the text, and a caret under the spot. May be empty."""
        if self.position is None:
            return ""
        start, end = max(0, self.position - _CONTEXT), self.position + _CONTEXT
        before = ("…" if start else "") + self.text[start : self.position]
        after = self.text[self.position : end] + ("…" if end < len(self.text) else "")
        line = "".join(char if char.isprintable() else " " for char in before + after)
        return f"{line}\n{' ' * len(before)}^"


class Reading(NamedTuple):
    spelling: str
    meaning: Text


class Ambiguous(NotationError):  # noqa: N818
    """Notation that other bots read in different ways. Roll20's reading, if any, comes first."""

    def __init__(
        self, doubt: Text, text: str, position: int | None, readings: tuple[Reading, ...]
    ) -> None:
        each = (_("{spelling} ({meaning})", spelling=s, meaning=m) for s, m in readings)
        either = reduce(lambda one, other: _("{one} or {other}", one=one, other=other), each)
        super().__init__(spaced(doubt, offer(either)), text, position)
        self.reason = doubt
        self.readings = readings
        self.spellings = tuple(reading.spelling for reading in readings)


class Doubt(Ambiguous):
    """A question that no dialect settles. Even if one reading is left, it is only offered."""


class Reworded(Exception):  # noqa: N818
    """The text has one meaning, and is read again in this plainer spelling."""

    def __init__(self, text: str) -> None:
        self.text = text


class UnknownNameError(NotationError):
    """A word stands where dice or a number should, and is no macro."""
