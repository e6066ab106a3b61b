"""What a sheet lists: skills, traits, passions, powers and eidolons."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, TypeVar

from pydantic import Field, StringConstraints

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


class Deed(StrEnum):
    """The three actions that roll dice."""

    MANEUVER = "maneuver"
    STRIKE = "strike"
    ACHIEVEMENT = "achievement"


class Condition(StrEnum):
    BLINDED = "Blinded"
    DARKNESS = "Darkness"
    DARKSIGHTED = "Darksighted"
    DISEASED = "Diseased"
    EMPOWERED = "Empowered"
    HEXED = "Hexed"
    POISONED = "Poisoned"
    QUICKENED = "Quickened"
    SHIELDED = "Shielded"
    SLOWED = "Slowed"
    WEAKENED = "Weakened"


class Passion(StrEnum):
    ANGER = "Anger"
    BLOODLUST = "Bloodlust"
    COMPASSION = "Compassion"
    DOUBT = "Doubt"
    FEAR = "Fear"
    GLORY = "Glory"
    LOVE = "Love"


class AdversityType(StrEnum):
    INDIVIDUAL = "individual"
    SQUAD = "squad"
    SWARM = "swarm"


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


def named(parts: Iterable[P], typed: str, what: str) -> P:
    return pick(typed, ((part.name, part) for part in parts), what)


def with_part(parts: Iterable[P], part: P) -> list[P]:
    """`part` in place of its namesake, or else at the end."""
    return list(({fold(old.name): old for old in parts} | {fold(part.name): part}).values())
