"""What a sheet lists: skills, traits, passions, powers and eidolons."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from pydantic import Field, StringConstraints

from rules.message import LabelledEnum, Text, _
from rules.model import Model
from rules.text import fold, pick

LABEL_LIMIT = 60
MAX_RATING = 20
MAX_BONUS = 20
MAX_NUMBER = 99
MAX_POOL = 9999
ACTION_CAP = 10
CHARGE_CAP = 6
DEFENSE = 2
WOUND_LIMIT = 3
FOE_RATING = 3

Label = Annotated[str, StringConstraints(min_length=1, max_length=LABEL_LIMIT)]
Rating = Annotated[int, Field(ge=0, le=MAX_RATING)]
Count = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Field(ge=1, le=MAX_NUMBER)]
Pool = Annotated[int, Field(ge=0, le=MAX_POOL)]


class Deed(LabelledEnum):
    """The three actions that roll dice."""

    MANEUVER = "maneuver", _("Maneuver")
    STRIKE = "strike", _("Strike")
    ACHIEVEMENT = "achievement", _("Achievement")


class Condition(LabelledEnum):
    BLINDED = "Blinded", _("Blinded")
    DARKNESS = "Darkness", _("Darkness")
    DARKSIGHTED = "Darksighted", _("Darksighted")
    DISEASED = "Diseased", _("Diseased")
    EMPOWERED = "Empowered", _("Empowered")
    HEXED = "Hexed", _("Hexed")
    POISONED = "Poisoned", _("Poisoned")
    QUICKENED = "Quickened", _("Quickened")
    SHIELDED = "Shielded", _("Shielded")
    SLOWED = "Slowed", _("Slowed")
    WEAKENED = "Weakened", _("Weakened")


class Passion(LabelledEnum):
    ANGER = "Anger", _("Anger")
    BLOODLUST = "Bloodlust", _("Bloodlust")
    COMPASSION = "Compassion", _("Compassion")
    DOUBT = "Doubt", _("Doubt")
    FEAR = "Fear", _("Fear")
    GLORY = "Glory", _("Glory")
    LOVE = "Love", _("Love")


class AdversityType(LabelledEnum):
    INDIVIDUAL = "individual", _("individual")
    SQUAD = "squad", _("squad")
    SWARM = "swarm", _("swarm")


class Part(Model):
    name: Label


class Skill(Part):
    rating: Rating
    marked: bool = False


class Trait(Part):
    checked: bool = False


class Power(Part):
    """It adds bonus dice to a roll, or else it is an action of its own."""

    cost: Count = 0
    bonus: int = Field(default=0, ge=0, le=MAX_BONUS)
    on: Deed | None = None
    """The only kind of roll that its bonus dice help."""
    condition: Label | None = None
    heals: Count = 0

    def helps(self, deed: Deed) -> bool:
        return self.bonus > 0 and self.on in (None, deed)

    @property
    def terms(self) -> str:
        """As a sheet is typed, and as it is shown."""
        terms = [f"cost {self.cost}", f"bonus {self.bonus}" if self.bonus else ""]
        terms += [self.on or "", self.condition or "", f"heal {self.heals}" if self.heals else ""]
        return " ".join(filter(None, terms))


class Eidolon(Part):
    level: Count = 1
    skill: Rating = FOE_RATING
    defense: Positive = DEFENSE
    wound_limit: Positive = WOUND_LIMIT
    wounds: Count = 0
    pools: tuple[int, int, int] | None = None
    """The Action, Strike and Charge that it left this conflict with."""

    @property
    def terms(self) -> str:
        numbers = f"skill {self.skill} defense {self.defense} wound limit {self.wound_limit}"
        return f"level {self.level} {numbers}"


P = TypeVar("P", bound=Part)


def named(parts: Iterable[P], typed: str, what: Text) -> P:
    return pick(typed, ((part.name, part) for part in parts), what)


def with_part(parts: Iterable[P], part: P) -> list[P]:
    """`part` in place of its namesake, or else at the end."""
    return list(({fold(old.name): old for old in parts} | {fold(part.name): part}).values())
