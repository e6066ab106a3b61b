"""Why notation was not rolled."""

from typing import NamedTuple

from rules.errors import RuleError

_CONTEXT = 14  # characters either side of the spot: the excerpt fits a phone


class NotationError(RuleError):
    """Notation that cannot be rolled, the spot at fault, and the right spelling if one is known."""

    def __init__(
        self, message: str, text: str = "", position: int | None = None, spelling: str | None = None
    ) -> None:
        super().__init__(message if spelling is None else f"{message} Try: {spelling}")
        self.reason = message
        """The message without the spellings on offer, for a card that shows them as buttons."""
        self.text = text
        self.position = position
        self.spelling = spelling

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
    meaning: str


class Ambiguous(NotationError):  # noqa: N818
    """Notation that other bots read in different ways. Roll20's reading, if any, comes first."""

    def __init__(
        self, doubt: str, text: str, position: int | None, readings: tuple[Reading, ...]
    ) -> None:
        offers = " or ".join(f"{spelling} ({meaning})" for spelling, meaning in readings)
        super().__init__(f"{doubt} Try: {offers}", text, position)
        self.reason = doubt
        self.readings = readings


class Doubt(Ambiguous):
    """A question that no dialect settles. Even if one reading is left, it is only offered."""


class Reworded(Exception):  # noqa: N818
    """The text has one meaning, and is read again in this plainer spelling."""

    def __init__(self, text: str) -> None:
        self.text = text


class UnknownNameError(NotationError):
    """A word stands where dice or a number should, and is no macro."""
