"""The truth "the conflict ends", once it is bought."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.message import Text, _
from rules.model import Model
from rules.state.character import Character
from rules.state.prompt import Prompt
from rules.stored_message import StoredText
from rules.text import Story


class Purchase(Model):
    buyer: str
    name: StoredText
    attempt: Story
    points: int
    skill: str
    may_strain: bool
    activation: str
    said: Story = ""


class Ending(Prompt):
    """The truth is bought, and the GM has yet to judge the situation."""

    kind: Literal["astro-inferno.ending"] = "astro-inferno.ending"
    about: ClassVar[Text] = _("advantage, disadvantage or neither")
    binding: ClassVar[bool] = True

    purchase: Purchase
    die: int | None = None
    """The end roll, if it was made and its ruling then undone."""

    def subject(self, characters: Mapping[str, Character]) -> Text:
        return _("{name}'s end roll", name=self.purchase.name)


class Restated(Event):
    ending: Ending


def restate(play: Play) -> None:
    """Damage has been dealt, so the goals that the GM was shown may be out of date."""
    for ending in play.table.prompts(Ending):
        play.emit(Restated(ending))
