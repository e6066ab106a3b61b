"""Modifiers that make no sense together, or on their dice."""

from dataclasses import replace

from rules.dice import spelling
from rules.dice.counting import ONLY_THE_TOTAL
from rules.dice.scanner import Scanner
from rules.dice.tree import ByRank, Modifiers, Pool, matching
from rules.message import Text, _, ngettext


def refuse_clashes(scan: Scanner, start: int, pool: Pool | None, mods: Modifiers) -> None:
    if why := _among_themselves(mods) or (pool and _with_dice(pool, mods, scan.is_typed)):
        scan.refuse(why, start)
    if pool and (goal := mods.success) and goal.op not in ("even", "odd"):
        low, high = replace(pool, mods=mods).values
        if not matching((goal,), low, high):
            rest = replace(mods, success=None)
            instead = f"{spelling.modifiers(rest, pool.count == 1)} {goal.op} {goal.number}"
            scan.refuse(ONLY_THE_TOTAL, start, instead)
        doubles = mods.double if scan.is_typed and goal.op in (">=", "<=") else None
        if doubles and matching((goal, doubles), low, high) > matching((goal,), low, high):
            scan.refuse(_("Only dice that meet the target can count twice."), start)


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
