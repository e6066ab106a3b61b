"""Progress clocks. The table's are in the campaign's document, as every board shows them."""

from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.message import _
from rules.model import Model
from rules.state.assets import Asset
from rules.state.caps import Cap
from rules.text import Name

MAX_SEGMENTS = 100

_REMOVE = _("Use /clock remove.")
CLOCKS = Cap(_("a campaign"), _("clocks"), 24, _REMOVE, share=3)


class Clock(Model):
    id: str = Field(min_length=1, max_length=16)
    name: Name
    segments: int = Field(ge=1, le=MAX_SEGMENTS)
    filled: int = Field(default=0, ge=0)
    maker: str = ""
    """The `Actor.tag` of whoever made it, who may tick it as a GM does."""

    @model_validator(mode="after")
    def _within_its_segments(self) -> Self:
        if self.filled > self.segments:
            raise ValueError(_("the most is {limit}", limit=self.segments))
        return self

    @property
    def full(self) -> bool:
        return self.filled == self.segments


class SecretClock(Asset):
    """Apart from the campaign's document, or a tick would get in the way of a player's undo."""

    kind: Literal["clock.secret"] = "clock.secret"
    cap: ClassVar[Cap] = Cap(_("a campaign"), _("secret clocks"), 24, _REMOVE)

    clock: Clock

    @model_validator(mode="after")
    def _goes_by_its_clock(self) -> Self:
        if self.id != self.clock.id:
            raise ValueError(_("its id is not its clock's"))
        return self
