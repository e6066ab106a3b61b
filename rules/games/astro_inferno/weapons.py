"""Weapons, as a sheet saves them."""

import re
from typing import Annotated

from pydantic import Field

from rules.errors import RuleError
from rules.games.astro_inferno import skills
from rules.message import _
from rules.model import Model
from rules.sheets import Entry, name_and_terms, terms
from rules.text import Name, clean_name, fold, pick_word, quoted

MAX_VALUE = 999
MAX_WEAPONS = 12
MAX_TARGETS = 20
UNARMED = "Unarmed"
QUICK = 2

_STATS = {"att": "att", "attack": "att", "tgt": "tgt", "targets": "tgt"}
_STATS |= dict.fromkeys(("dam", "damage", "dmg"), "dam")
_TIERS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_TIER = re.compile(rf"\b({'|'.join(_STATS)})[ :=]+({'|'.join(_TIERS)})\b", re.I | re.A)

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


def name_and_stats(text: str) -> tuple[str, str]:
    """The stats are blank if it is no weapon."""
    text = _TIER.sub(lambda stat: f"{stat[1]} {_TIERS.index(stat[2].lower()) + 1}", text)
    return name_and_terms(text, _STATS)


def read_weapon(text: str) -> Weapon:
    name, stats = name_and_stats(text)
    if not name:
        raise RuleError(
            _("{text} names no weapon. Write “Spear att 2 dam 4”, no commas.", text=quoted(text))
        )
    before = Entry.of(name)
    if before.numbers and fold(before.name) in map(fold, (*skills.QUALITIES, *skills.SKILLS)):
        raise RuleError(_("{text} needs a comma before the weapon's name.", text=quoted(text)))
    numbers, words = terms(stats, _STATS | {"quick": "quick"})
    if "quick" in words:
        numbers.setdefault("quick", QUICK)
    rest = " ".join(word for word in words if word != "quick")
    skill = pick_word(rest, skills.WARFARE, _("Warfare skill")) if rest else ""
    return Weapon.model_validate({"name": clean_name(name), "skill": skill, **numbers})
