"""The games' own terms, and the spellings that every reader shares."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from rules.text import plain

Game = Literal["5e", "pf2"]
LONGEST_NAME = 50

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
PF2_SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}
SHORT = {word: short for short, long in (ABILITIES | PF2_SAVES).items() for word in (short, long)}


def _by_ability(**skills: str) -> dict[str, str]:
    return {skill: ability for ability, names in skills.items() for skill in names.split(", ")}


SKILLS: dict[Game, dict[str, str]] = {
    "5e": _by_ability(
        str="athletics",
        dex="acrobatics, sleight of hand, stealth",
        int="arcana, history, investigation, nature, religion",
        wis="animal handling, insight, medicine, perception, survival",
        cha="deception, intimidation, performance, persuasion",
    ),
    "pf2": _by_ability(
        str="athletics",
        dex="acrobatics, stealth, thievery",
        int="arcana, crafting, occultism, society",
        wis="medicine, nature, perception, religion, survival",
        cha="deception, diplomacy, intimidation, performance",
    ),
}


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = PHYSICAL + _words(
    "acid cold fire force lightning necrotic poison psychic radiant thunder bleed electricity "
    "mental precision sonic spirit vitality void positive negative chaotic evil good lawful "
    "healing chosen"
)
CONDITIONS = _words(
    "blinded charmed deafened exhaustion frightened grappled incapacitated invisible paralyzed "
    "petrified poisoned prone restrained stunned unconscious clumsy confused controlled dazzled "
    "doomed drained enfeebled fascinated fatigued flat-footed fleeing grabbed immobilized "
    "off-guard sickened slowed stupefied"
)


def any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(sorted(words, key=len, reverse=True)) + ")"


TYPE = any_of(DAMAGE_TYPES)
CONDITION = any_of(CONDITIONS)
SAVE = any_of(SHORT)
_DIE = r"[0-9]{0,3}d[1-9][0-9]{0,2}(?![0-9])"
DICE = rf"{_DIE}(?: ?[-+] ?(?:{_DIE}|[0-9]{{1,3}}(?![0-9d]))){{0,5}}"
AMOUNT = rf"(?:{DICE}|[0-9]{{1,4}}(?![0-9]))"
SIGNED = r"[-+] ?[0-9]{1,2}(?![0-9])"
_KIND_OF_ROLL = re.compile(" (save|saving throw|check)$")


def rolled_for(name: str) -> str:
    """`dex`, of `dex save`."""
    return _KIND_OF_ROLL.sub("", name)


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def number(text: str) -> int:
    return int(re.sub("[ ,]", "", text))


def notation(dice: str, bonus: int = 0) -> str:
    """`d8 + 3` as `1d8+3`."""
    dice = re.sub(r"(?<![0-9])d", "1d", dice.lower().replace(" ", ""))
    if dice.isdecimal():
        return str(max(0, int(dice) + bonus))
    return f"{dice}{bonus:+}" if bonus else dice


def damage_type(word: str) -> str:
    """Blank if it is none. Sheets shorten the physical types to as little as a letter."""
    word = word.lower().strip(" .")
    short = (name for name in PHYSICAL if word and name.startswith(word))
    return word if word in DAMAGE_TYPES else next(short, "")


def entry_name(text: str) -> str:
    """A name that can be typed back: it starts with a letter, and holds no separator."""
    text = re.sub(r"^([-+][0-9]) (.+)", r"\2 \1", plain(text[: 4 * LONGEST_NAME]))
    kept = (c if c in "'+-&" or unicodedata.category(c)[0] in "LMN" else " " for c in text)
    name = re.sub(r"^[\W\d]+", "", " ".join("".join(kept).split()))
    return name[:LONGEST_NAME].rstrip(" -")


def term(text: str) -> str:
    """A skill, trait or defence, which is kept in lower case."""
    return entry_name(text.lower())
