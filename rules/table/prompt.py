"""Whatever waits on a person is stored, so that it outlives restarts."""

from enum import IntEnum
from typing import ClassVar

from rules.model import Variant


class Lasts(IntEnum):
    """An unanswered prompt lapses at the end of this, or of anything longer."""

    ROUND = 1
    CONFLICT = 2
    SCENE = 3
    FOR_GOOD = 4


class Prompt(Variant):
    about: ClassVar[str]
    """What is awaited, to follow "Waiting for Ana: "."""
    lasts: ClassVar[Lasts] = Lasts.CONFLICT
    blocks_close: ClassVar[bool] = False
    optional: ClassVar[bool] = False
    """An offer: nobody is pinged for it or listed as awaited."""
    binding: ClassVar[bool] = False
    """Only a GM may undo the action that asked it."""
    sealed: ClassVar[bool] = False
    """It waits with a hidden roll, which an export could not carry."""

    id: str = ""
    maker: str = ""
    """The `Actor.tag` of whoever caused it."""
    characters: tuple[str, ...] = ()
    """Whose players may answer. A GM always may, and is the one awaited if this is empty."""
    concerns: str | None = None
    """A character that it is about. It lapses if they leave."""
