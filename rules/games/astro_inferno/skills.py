"""The six qualities, and the 37 skills in their nine trees."""

from functools import lru_cache

from rules.message import _
from rules.text import fold, pick_word

QUALITIES = {
    "PHY": "physique",
    "SPD": "speed",
    "COG": "cognition",
    "DRV": "drive",
    "CHA": "charisma",
    "SPR": "spirit",
}

MELEE = ("melee finesse", "melee slashing", "melee crushing")
WARFARE = (*MELEE, "ranged precision", "ranged automatic", "ranged heavy")
QUICK_SKILLS = ("melee slashing", "ranged automatic")

TREES: dict[str, tuple[str, tuple[str, ...]]] = {
    "Affinity": ("CHA", ("conduct", "fable", "satisfy")),
    "Arcane Arts": ("SPR", ("abyssal rituals", "alchemy tech", "divine rituals", "witchcraft")),
    "Crafts": ("COG", ("ancient tech", "genesis tech", "harrowed tech", "secular tech")),
    "Infernal Survival": ("DRV", ("apothecary", "dark connections", "emergency aid", "navigate")),
    "Literacy": ("COG", ("dominions", "medicine", "pantheon", "psychology")),
    "Movement": ("SPD", ("climb", "jump", "maneuver", "throw")),
    "Perception": ("CHA", ("listen", "read situation", "scrounge", "sixth sense")),
    "Shadowry": ("SPD", ("disguise", "lockpick", "sleight of hand", "stealth")),
    "Warfare": ("PHY", WARFARE),
}
"""Each tree's quality, and its skills."""

TREE_OF = {skill: tree for tree, (_, skills) in TREES.items() for skill in skills}
SKILLS = tuple(TREE_OF)
DEFENSE_TREES = ("Movement", "Perception", "Warfare")

SPELLINGS = {long: short for short, long in QUALITIES.items()} | {"manoeuvre": "maneuver"}
"""Other names that people type."""


@lru_cache(maxsize=1024)
def named(typed: str) -> str:
    """A quality, a skill or a tree."""
    names = (*QUALITIES, *SKILLS, *TREES)
    return pick_word(SPELLINGS.get(fold(typed), typed), names, _("skill or quality"))
