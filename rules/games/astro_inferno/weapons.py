"""Weapons, as a sheet saves them."""

from typing import Annotated

from pydantic import Field

from rules.model import Model
from rules.text import Name

MAX_VALUE = 999
MAX_WEAPONS = 12
MAX_TARGETS = 20
UNARMED = "Unarmed"
QUICK = 2

Value = Annotated[int, Field(ge=0, le=MAX_VALUE)]


class Weapon(Model):
    name: Name
    att: int = Field(default=0, ge=-99, le=99)
    dam: Value = 1
    tgt: int = Field(default=1, ge=1, le=MAX_TARGETS)
    quick: int = Field(default=1, ge=1, le=MAX_TARGETS)
    """How many more targets one [+] buys."""
    skill: str = ""
    """Blank for its wielder's best."""

    def as_text(self) -> str:
        quick = f" quick {self.quick}" if self.quick > 1 else ""
        numbers = f"att {self.att} dam {self.dam} tgt {self.tgt}{quick}"
        return f"{self.name} {numbers} {self.skill}".rstrip()
