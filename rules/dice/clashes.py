"""Modifiers that make no sense together, or on their dice."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from rules.dice import spelling
from rules.dice.counting import ONLY_THE_TOTAL
from rules.dice.scanner import Scanner
from rules.dice.tree import PLAIN, ByRank, Modifiers, Node, Pool, matching
from rules.message import Text, _, ngettext


class _Clash(NamedTuple):
    why: Text
    instead: str | None = None


def modified_pool(scan: Scanner, start: int, pool: Pool, found: dict[str, Any]) -> Pool:
    """With the modifiers that were found from start on, unless they are refused."""
    made = _pool(pool.count, pool.sides, pool.special, scan.is_typed, **found) if found else pool
    if isinstance(made, _Clash):
        scan.refuse(made.why, start, made.instead)
    return made


def group_modifiers(scan: Scanner, start: int, found: dict[str, Any]) -> Modifiers:
    mods = modifiers_of(**found) if found else PLAIN
    if why := _among_themselves(mods):
        scan.refuse(why, start)
    return mods


# A table uses few kinds of dice, and finding one is quicker than making and checking it.
modifiers_of = lru_cache(maxsize=64)(Modifiers)


@lru_cache(maxsize=256)
def _pool(
    count: int | Node, sides: int | Node, special: str, is_typed: bool, **found: Any
) -> Pool | _Clash:
    pool = Pool(count, sides, special, mods := modifiers_of(**found))
    if why := _among_themselves(mods) or _with_dice(pool, mods, is_typed):
        return _Clash(why)
    if (goal := mods.success) and goal.op not in ("even", "odd"):
        low, high = pool.values
        if not matching((goal,), low, high):
            rest = spelling.modifiers(replace(mods, success=None), count == 1)
            return _Clash(ONLY_THE_TOTAL, f"{rest} {goal.op} {goal.number}")
        doubles = mods.double if is_typed and goal.op in (">=", "<=") else None
        if doubles and matching((goal, doubles), low, high) > matching((goal,), low, high):
            return _Clash(_("Only dice that meet the target can count twice."))
    return pool


def _among_themselves(mods: Modifiers) -> Text:
    if (mods.failure or mods.double) and not mods.success:
        return _("Failures and doubles need a target to count, as in 5d10t8f1.")
    if mods.cancel and not mods.failure:
        return _(
            "There are no failures to cancel, as there are in 5d10t8f1c. A label can follow #."
        )
    if mods.minimum is not None and mods.maximum is not None and mods.minimum > mods.maximum:
        return _("The minimum is above the maximum.")
    if mods.unique and (mods.explode or mods.edge):
        return _("Dice cannot be both unique and exploding, or unique with adv or dis.")
    if mods.implode and mods.success:
        return _("Imploding changes a total. To take successes away, use f, as in 5d10t8f1.")
    if mods.edge and mods.select and (mods.explode or mods.implode):
        return _("Exploding dice take adv or dis, or a keep or drop, but not both.")
    return ""


def _with_dice(pool: Pool, mods: Modifiers, is_typed: bool) -> Text:
    if mods.implode and pool.special:
        return _("Only numbered dice can implode.")
    if not isinstance(pool.count, int) or not pool.count:
        return _("adv and dis need a plain number of dice, 1 or more.") if mods.edge else ""
    if mods.unique and not mods.unique.once:
        (low, high), repeats = pool.faces, mods.unique.faces
        spare = high - low + 1 - (0 if mods.reroll_once else matching(mods.reroll, low, high))
        if pool.count > spare and (not repeats or matching((repeats,), low, high) > high - low):
            return ngettext(
                "{dice} dice cannot all differ with {count} face.",
                "{dice} dice cannot all differ with {count} faces.",
                spare,
                dice=pool.count,
            )
    if is_typed and mods.select and not mods.explode:
        drops = (rule.count for rule in mods.select if isinstance(rule, ByRank) and not rule.keep)
        if sum(drops) >= pool.count:
            return _("That would drop every die.")
    return ""
