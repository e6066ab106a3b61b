"""What a move reports. Other events are declared beside the moves that emit them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import dataclass_transform

from rules.message import Text
from rules.state.character import Character
from rules.state.prompt import Prompt


@dataclass_transform(frozen_default=True)
class Event:
    """Subclasses are dataclasses that mypy keeps frozen, as those of `rules.frozen` are."""

    def __init_subclass__(cls) -> None:
        dataclass(unsafe_hash=True)(cls)


class Noted(Event):
    """A line of bookkeeping, too small to need a card of its own."""

    text: Text
    private: bool = False


class Chronicled(Event):
    """A line for the campaign's chronicle. The table is told by other events."""

    text: Text


class Lapsed(Event):
    """Waits that have ended with no answer."""

    prompts: list[Prompt]
    characters: Mapping[str, Character]
    """As they were then, since the move may go on to remove them."""


class Asked(Event):
    prompt: Prompt
