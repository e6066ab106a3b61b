"""What a GM may choose for an Astro Inferno campaign."""

from rules.games.astro_inferno import sizes
from rules.games.astro_inferno.sheets import POOLS, Singer
from rules.games.astro_inferno.sizes import QUALITIES, VALUE
from rules.message import _
from rules.state.formula_rules import RETIREMENT, FormulaRule, Reader, SheetRule
from rules.state.house_rules import HouseRule, Topic

_CHECKS = Topic("checks", _("Straining and prices"))
_HARM = Topic("harm", _("Damage and armor"))

_POOLS = [f"{most}{pool.lower()}" for most in ("", "max_") for pool in POOLS]
_SHEET = QUALITIES | dict.fromkeys((*_POOLS, "armor", "threshold"), VALUE)
_HIT = {"damage": VALUE} | _SHEET

STRAIN_COST = FormulaRule(
    "strain-cost",
    _("The SAN that straining costs"),
    "1d6",
    _SHEET,
    "freely",
    topic=_CHECKS,
    foremost=True,
)
STRAIN_RELIEF = FormulaRule(
    "strain-relief",
    _("What straining takes off the die; 0 means no straining"),
    "5",
    _SHEET,
    "with odds",
    topic=_CHECKS,
    foremost=True,
)
ASPECT_PRICE, TRUTH_PRICE, ACTION_PRICE, COVER_PRICE = _PRICES = [
    HouseRule(f"{name}-price", about, default, range(1, 10), topic=_CHECKS)
    for name, about, default in (
        ("aspect", _("The [+] that an aspect costs"), "1"),
        ("truth", _("The [+] that an ordinary truth costs"), "2"),
        ("action", _("The [+] that an extra action costs"), "1"),
        ("cover", _("The defense [+] that covering an ally costs"), "1"),
    )
]

ARMOR = FormulaRule(
    "armor",
    _("What armor takes off a wound"),
    "armor",
    _HIT,
    "freely",
    topic=_HARM,
    foremost=True,
)
WOUND = FormulaRule(
    "wound",
    _("The HP that a damage tier costs a character, before armor"),
    "damage",
    _HIT,
    "freely",
    topic=_HARM,
)
THRESHOLD = FormulaRule(
    "threshold",
    _("The HP that a wound must exceed to be permanent; 0 leaves it to the GM"),
    "threshold",
    _SHEET,
    topic=_HARM,
)
HIGHEST_DAMAGE = HouseRule(
    "highest-damage",
    _("The damage that raises an adversary's mortality"),
    "single",
    ("single", "total"),
    meanings={"single": _("Its largest single hit"), "total": _("All its hits, added up")},
    topic=_HARM,
)

NEW_SHEET = SheetRule(
    "new-sheet",
    _("What a new character starts with"),
    "PHY 10, SPD 10, COG 10, DRV 10, CHA 10, SPR 10, armor 0",
    Singer,
)
FATE_HP = FormulaRule(
    "fate-hp", _("The HP that Leave It To Fate restores"), "1", _SHEET, topic=RETIREMENT
)

ALL = (
    *(STRAIN_COST, STRAIN_RELIEF, *_PRICES),
    *(ARMOR, WOUND, THRESHOLD, HIGHEST_DAMAGE),
    *(*sizes.ALL, NEW_SHEET, FATE_HP),
)


def numbers_of(sheet: Singer) -> Reader:
    def number(name: str) -> int:
        if name in QUALITIES:
            return sheet.value(name.upper())
        if name in _POOLS:
            most, _unused, pool = name.upper().rpartition("_")
            return sheet.most(pool) if most else sheet.left(pool)
        return sheet.armor if name == "armor" else sheet.threshold

    return number
