"""The house rules that work out a sheet's own numbers. Each sheet carries a copy of those set."""

from rules.dice.formula import Named
from rules.games.astro_inferno import skills
from rules.games.astro_inferno.weapons import MAX_VALUE
from rules.message import _
from rules.state.formula_rules import STARTING, FormulaRule, Rules, setting

VALUE = Named(0, MAX_VALUE)
QUALITIES = {name.lower(): Named(0, MAX_VALUE, name) for name in skills.QUALITIES}

POOL_SIZES = {
    pool: FormulaRule(
        f"{pool.lower()}-size", about, default, QUALITIES, topic=STARTING, foremost=pool != "HP"
    )
    for pool, about, default in (
        ("HP", _("Maximum HP, before the sheet's bonus"), "9 + phy // 5"),
        ("SAN", _("Maximum SAN, before the sheet's bonus"), "9 + drv // 5"),
        ("AUR", _("Maximum AUR, before the sheet's bonus"), "9 + spr // 5"),
    )
}
UNTRAINED = FormulaRule(
    "untrained",
    _("A skill that the sheet does not list, from its tree's quality"),
    "quality",
    {"quality": VALUE} | QUALITIES,
    topic=STARTING,
)
ALL = (*POOL_SIZES.values(), UNTRAINED)


def carried(rules: Rules) -> dict[str, str]:
    changed = (one for one in ALL if one.name in rules)
    return {
        one.name: one.read(text) for one in changed if (text := setting(rules, one)) != one.default
    }
