"""Whatever waits on a person is stored, so that it outlives restarts."""

from collections.abc import Mapping
from enum import IntEnum
from typing import ClassVar, Self

from rules.message import Text, _
from rules.model import Variant
from rules.state.character import Character


class Lasts(IntEnum):
    """An unanswered prompt lapses at the end of this, or of anything longer."""

    ROUND = 1
    CONFLICT = 2
    SCENE = 3
    FOR_GOOD = 4


class Prompt(Variant):
    __slots__ = ("_json",)  # No field, so no copy inherits it.

    about: ClassVar[Text]
    """What is awaited, to follow "Waiting for Ana: "."""
    lasts: ClassVar[Lasts] = Lasts.CONFLICT
    optional: ClassVar[bool] = False
    """An offer: nobody is pinged for it or listed as awaited."""
    binding: ClassVar[bool] = False
    """Only a GM may undo the action that asked it."""

    id: str = ""
    maker: str = ""
    """The `Actor.tag` of whoever caused it."""
    characters: tuple[str, ...] = ()
    """Whose players may answer. A GM always may, and is the one awaited if this is empty."""
    concerns: str | None = None
    """A character that it is about. It lapses if they leave."""

    @property
    def blocks_close(self) -> bool:
        """Whether the conflict and the scene must stay open until it is answered."""
        return False

    @property
    def is_asked_again(self) -> bool:
        """Whether its card is posted anew when an undo brings it back."""
        return True

    @property
    def owed(self) -> bool:
        """Whether the table must be told if it goes unanswered."""
        return not self.optional

    @property
    def asks_anew(self) -> bool:
        """Whether, now that it awaits one fewer, it has come round to someone who must be told."""
        return False

    def as_json(self) -> str:
        """Written once, as it is frozen."""
        text: str | None = getattr(self, "_json", None)
        if text is None:
            object.__setattr__(self, "_json", text := self.model_dump_json())
        return text

    def subject(self, characters: Mapping[str, Character]) -> Text:
        """Whom or what it is about, in words that anyone may see."""
        who = characters.get(self.concerns or "")
        return "" if who is None or who.unseen or self.characters == (who.id,) else who.label

    def topic(self, characters: Mapping[str, Character]) -> Text:
        """`about`, with what tells it from others of its kind."""
        subject = self.subject(characters)
        return (
            _("{about} ({subject})", about=self.about, subject=subject) if subject else self.about
        )

    def without(self, who: Character) -> Self | None:
        """What goes on waiting once they have left: this very prompt, if it is no matter."""
        if self.concerns == who.id or self.characters == (who.id,):
            return None
        if who.id not in self.characters:
            return self
        return self.evolve(characters=[id for id in self.characters if id != who.id])
