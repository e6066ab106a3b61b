"""Whether a target counts dice one by one, or tests their total."""

import re
from dataclasses import replace
from typing import Literal, TypeAlias

from rules.dice import spelling
from rules.dice.modifier_words import take_name
from rules.dice.numbers import folded
from rules.dice.scanner import COMPARISON, Scanner
from rules.dice.tree import (
    ByRank,
    Chain,
    Check,
    Faces,
    Function,
    Modifiers,
    Node,
    Number,
    Pool,
    Tagged,
    faces_of,
    matching,
    may_be_fraction,
    pools,
)
from rules.message import Text, _, joined

Before: TypeAlias = Literal["nothing", "counts", "totals"]
"""What comes before an operand in its sum."""

COUNT_DICE, TEST_TOTAL = _("count the dice"), _("test the total")
ONLY_THE_TOTAL = _("No die can meet that target, but the total might.")

_BARE_TARGET = re.compile(rf"({COMPARISON})(-?[0-9]+)(?![0-9.]|d[0-9%(]|d[fc](?![0-9<>=]))")
_MORE_DICE = re.compile(r"\s*[-+]\s*[0-9]*d[0-9%]")
_GROUP_TARGET = re.compile(
    rf"({COMPARISON})([0-9]{{1,9}})(?:f({COMPARISON})?([0-9]{{1,9}}))?(?![0-9.d])"
)


def named(faces: Faces, pool: Pool | None) -> Text:
    if faces.op == "<>":
        return _("anything but {face}", face=faces.number)
    low, high = pool.faces if pool else (0, 0)
    low = low if faces.op == "<=" else faces.number
    high = high if faces.op == ">=" else faces.number
    if low > high or (faces.op == ">=" and pool and not isinstance(pool.sides, int)):
        return onwards(faces.op, faces.number)
    if low == high:
        return low
    return _("{low} to {high}", low=low, high=high) if low < 0 else joined("–", (low, high))


def onwards(sign: str, face: int) -> Text:
    return _("{face} or more", face=face) if sign == ">=" else _("{face} or less", face=face)


def dice_in(node: Node) -> int:
    """A rolled count stands for several."""
    return sum(pool.count if isinstance(pool.count, int) else 2 for pool in pools(node))


def read_bare_target(
    scan: Scanner, pool: Pool | None, before: Before, fractions: bool
) -> Faces | None:
    """A sign that touches dice counts them. None, with nothing taken, if it tests the total."""
    if not (found := scan.peek(_BARE_TARGET)):
        return None
    start, sign, number = scan.at, scan.comparison(found[1]), int(found[2])
    faces, in_doubt = faces_of(sign, number, fractions), before == "totals"
    if pool:
        low, high = pool.values
        if not (low <= number <= high and matching((faces,), low, high)):
            scan.tell(_("No one die decides {test}, so it tests the total.", test=found[0]))
            return None
        scan.at = found.end()
        stands_alone = before == "nothing" and not take_name(scan)
        scan.at = start
        if pool.count == 1 and in_doubt:
            return None
        if stands_alone and _leaves_one_die(pool):
            if not _MORE_DICE.match(scan.folded, found.end()):
                return None
            in_doubt = True
        in_doubt |= stands_alone and _is_hardly_a_count(pool, faces)
    scan.at = found.end()
    scan.whole(found[2])
    if in_doubt:
        total = f" vs {sign} {number}"
        scan.ask(start, (spelling.success(faces), COUNT_DICE), (total, TEST_TOTAL))
    if pool and pool.count != 1:
        scan.tell(
            _(
                "Counting dice that show {faces}. To test the total, write {test}.",
                faces=named(faces, pool),
                test=f"vs {'' if sign == '>=' else sign}{number}",
            )
        )
    return faces


def _leaves_one_die(pool: Pool) -> bool:
    mods = pool.mods
    if any(isinstance(rule, ByRank) and rule.keep and rule.count == 1 for rule in mods.select):
        return not mods.failure
    return pool.count == 1 and not (mods.failure or (mods.explode and not mods.explode.compound))


def _is_hardly_a_count(pool: Pool, faces: Faces) -> bool:
    """Every face would succeed; or only the top one, on dice so few that their total may miss."""
    if pool.special or pool.mods.failure or faces.op not in (">=", "<="):
        return False
    low, high = pool.values
    if matching((faces,), low, high) > high - low:
        return True
    return faces == Faces(">=", high) and not pool.hardly_a_test(Number(high, ""))


def ask_about_check(scan: Scanner, check: Check, start: int, test: re.Match[str]) -> None:
    """A test that was just read may be meant for each die."""
    node, target = check.item, folded(scan, check.target, test.end())
    if not isinstance(target, int):
        if test["each"]:
            scan.refuse(_("Dice are counted against a number, not other dice."), test.end())
        return
    if not (test["each"] or test["t"] or isinstance(node, Pool)):
        return
    faces, total = faces_of(check.op, target), f" vs {check.op} {target}"
    if test["each"] and (every := with_every_die_counted(node, faces)):
        if "d" not in every:
            scan.refuse(ONLY_THE_TOTAL, test.start(), total)
        scan.reword(start, every)
    if (test["each"] or (test["t"] and isinstance(check.target, Number))) and dice_in(node) > 1:
        if not (each := with_bonus_on_each_die(node, faces)):
            scan.refuse(_("A target for each die goes straight after the dice."), start)
        whole = scan.text[start : test.start()] + total
        scan.ask(start, (each, _("add to each die and count")), (whole, TEST_TOTAL))
    if test["sign"] and isinstance(node, Pool) and node.hardly_a_test(check.target):
        scan.ask(test.start(), (spelling.success(faces), COUNT_DICE), (total, TEST_TOTAL))


def ask_about_group_target(scan: Scanner, item: Node, start: int) -> None:
    """In `{3d20+5}>21`, Roll20 tests each die, and others test the sum."""
    if not (target := scan.peek(_GROUP_TARGET)) or dice_in(item) < 2:
        return
    fractions = may_be_fraction(item)
    goal, fail = faces_of(scan.comparison(target[1]), int(target[2]), fractions), None
    if target[4]:
        fail = faces_of(scan.comparison(target[3] or "="), int(target[4]), fractions)
    inside = scan.text[start + 1 : scan.at - 1]
    whole = f"{{{inside},}}{spelling.modifiers(Modifiers(success=goal, failure=fail))}"
    if each := with_bonus_on_each_die(item, goal, fail):
        scan.at = target.end()
        scan.ask(start, (each, _("count each die")), (whole, TEST_TOTAL))
    scan.tell(_("A target after braces with no commas tests their total."))


def with_bonus_on_each_die(node: Node, goal: Faces, fail: Faces | None = None) -> str | None:
    """Notation that counts dice as if the bonus in `3d20+5` went on each one."""
    bonus = 0
    if isinstance(node, Chain):
        for op, item in node.rest:
            if op not in "+-" or not (isinstance(item, Number) and isinstance(item.value, int)):
                return None
            bonus += item.value if op == "+" else -item.value
        node = node.first
    if not isinstance(node, Pool) or node.mods.success:
        return None
    success = Faces(goal.op, goal.number - bonus)
    failure = fail and Faces(fail.op, fail.number - bonus)
    mods = replace(node.mods, success=success, failure=failure)
    return spelling.Speller().write(replace(node, mods=mods))


def with_every_die_counted(node: Node, goal: Faces) -> str | None:
    """Notation that counts all the dice of a sum, if it is made of nothing else."""
    match node:
        case Pool() if not node.mods.success:
            if not matching((goal,), *node.values):
                return "0"
            return spelling.Speller().write(replace(node, mods=replace(node.mods, success=goal)))
        case Tagged():
            inner = with_every_die_counted(node.item, goal)
            return inner and f"{inner} [{node.tag}]"
        case Function(name=""):
            return with_every_die_counted(node.items[0], goal)
        case Chain() if all(op == "+" for op, _item in node.rest):
            items = (node.first, *(item for _op, item in node.rest))
            parts = [with_every_die_counted(item, goal) or "" for item in items]
            return " + ".join(parts) if all(parts) else None
    return None
