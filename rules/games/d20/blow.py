"""What one action did to its targets. It is kept for a while, to be amended from its card."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from pydantic import Field

from rules.games.d20.damage import Part
from rules.games.d20.rolls import Roll
from rules.games.d20.sheet import Vitals
from rules.games.freeform.hit_points import Share
from rules.message import Text, _
from rules.sheets.d20 import Damage
from rules.sheets.d20.actions import Success
from rules.sheets.d20.compact import Compact
from rules.state.character import Character, Effect
from rules.state.prompt import Lasts, Prompt
from rules.stored_message import StoredText
from rules.systems import Grade
from rules.text import Name

MAX_HITS = 60


class Landing(Compact):
    serial: int
    """Its place among the blows that the target has taken."""
    most: int | None = None
    before: Vitals
    after: Vitals
    taken: int
    defenses: StoredText = ""
    sustained: tuple[tuple[str, Effect], ...] = ()
    """Who bore which effect of the target's concentration, to give back if the hit is void."""


class Hit(Compact):
    """One attack, one save, or damage that takes no roll. It may well be a miss."""

    target: str
    name: StoredText
    veiled: bool = False
    """The target's numbers were secret."""
    action: str = ""
    traits: tuple[str, ...] = ()

    grade: Grade | None = None
    working: StoredText = ""
    against: int | None = None
    why: StoredText = ""
    """What conditions did, which anyone may know."""

    damage: tuple[Part, ...] = ()
    rolled: tuple[StoredText, ...] = ()
    """The arithmetic of its own damage."""
    factor: float = Field(default=1, ge=0, le=2)
    critical: bool = False
    share: Share = "all"
    landing: Landing | None = None

    persistent: tuple[Damage, ...] = ()
    left: tuple[Name, ...] = ()
    """The effects that it put on the target."""
    offers: tuple[Name, ...] = ()
    """Conditions that it may put on the target."""

    @property
    def stands(self) -> bool:
        return self.landing is not None and self.share != "none"


class Saving(Compact):
    ability: str
    dc: int
    success: Success = "none"
    roll: Roll = ""
    concentration: bool = False


class Blow(Prompt):
    """A wait only while `characters` have yet to save. Then it is an offer."""

    kind: Literal["d20.blow"] = "d20.blow"
    about: ClassVar[Text] = _("a save")
    lasts: ClassVar[Lasts] = Lasts.SCENE

    source: str = ""
    by: StoredText = ""
    veiled: bool = False
    """The source's numbers were secret."""
    deed: str = ""
    title: StoredText = ""
    moment: str = ""
    round: int = 0
    notes: tuple[StoredText, ...] = ()
    """What it cost, and the arithmetic of damage that all its targets share."""
    save: Saving | None = None
    hits: tuple[Hit, ...] = Field(max_length=MAX_HITS)
    riders: tuple[str, ...] = ()
    sustained: bool = False
    """Its conditions last for as long as its source concentrates."""
    follows: tuple[str, int] | None = None
    """The target and the serial of the hit that called for this save."""

    @property
    def optional(self) -> bool:  # type: ignore[override]
        return not self.characters

    @property
    def is_asked_again(self) -> bool:
        return not self.optional

    @property
    def stands(self) -> bool:
        """Whether any of it is left to amend."""
        return any(hit.stands for hit in self.hits)

    @property
    def hides_numbers(self) -> bool:
        return self.veiled or any(hit.veiled for hit in self.hits)

    @property
    def is_spent(self) -> bool:
        """A plain miss. Once its turn is over, no press and no undo can change its card."""
        return not (self.save or self.hides_numbers or any(hit.landing for hit in self.hits))

    def subject(self, characters: Mapping[str, Character]) -> Text:
        return self.title

    def hits_with(self, index: int, hit: Hit) -> tuple[Hit, ...]:
        return (*self.hits[:index], hit, *self.hits[index + 1 :])
