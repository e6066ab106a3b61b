"""A roll that the GM has called for, as it fills in."""

from collections.abc import Mapping
from enum import StrEnum
from typing import ClassVar, Literal

from pydantic import Field

from rules.message import Text, _
from rules.state.character import Character
from rules.state.prompt import Lasts, Prompt
from rules.stored_message import StoredText
from rules.text import NAME_LIMIT


class Success(StrEnum):
    AT_LEAST = "at least"
    AT_MOST = "at most"


class CalledRoll(Prompt):
    kind: Literal["call"] = "call"
    about: ClassVar[Text] = _("a called roll")
    lasts: ClassVar[Lasts] = Lasts.SCENE

    roll: str
    against: int | None = None
    success: Success | None = None
    macros: dict[str, str] = Field(default={}, max_length=NAME_LIMIT)
    """The GM's macros that the roll names, for a player who has none called so."""
    results: tuple[tuple[StoredText, StoredText], ...] = ()
    """Each roller's name, and how they did."""

    def subject(self, characters: Mapping[str, Character]) -> Text:
        return self.roll
