"""`adv` and `dis`: roll one die twice, and keep the better or the worse."""

import re
from dataclasses import replace

from rules.dice.scanner import Scanner
from rules.dice.tree import (
    ByRank,
    Chain,
    Check,
    Function,
    Group,
    Node,
    Pool,
    Tagged,
    children,
    digit_dice,
)
from rules.dice.words import EDGES
from rules.message import _

_DIGIT_DICE = (digit_dice(1, 2), digit_dice(1, 3))


def with_edge(scan: Scanner, node: Node, edge: re.Match[str]) -> Node:
    if not (die := edge_die(node)):
        scan.refuse(
            _("{word} needs a single die to roll twice, as in d20.", word=edge["edge"]),
            edge.start("edge"),
        )
    if under := _rolls_under(node, die):
        scan.tell(_("To roll under, the lower die is the better one."))
    keep = ByRank(keep=True, end="h" if (EDGES[edge["edge"]] == "adv") != under else "l", count=1)
    return _swapped(node, die, replace(die, count=2, mods=replace(die.mods, select=(keep,))))


def _rolls_under(node: Node, die: Pool) -> bool:
    if isinstance(node, Pool):
        return bool(die.mods.success and die.mods.success.op == "<=")
    if isinstance(node, Check) and node.op in ("<", "<="):
        return True
    return _rolls_under(children(node)[_holder(node, die)], die)


def edge_die(node: Node) -> Pool | None:
    """The die that advantage doubles: the first lone d20, or else the first lone die."""
    dice = _own_pools(node)
    dice = [pool for pool in dice if pool.sides == 20] or dice
    lone = (p for p in dice if p.count == 1 and not (p.mods.select or p.mods.unique or p.mods.edge))
    return next(lone, None)


def _own_pools(node: Node) -> list[Pool]:
    """The dice of the roll itself: not those of a test's target, a group or a rolled count."""
    match node:
        case Pool():
            return [node]
        case Check():
            return _own_pools(node.item)
        case Group():
            return []
        case Function() if node in _DIGIT_DICE:
            return []
    return [pool for child in children(node) for pool in _own_pools(child)]


def _holder(node: Node, die: Pool) -> int:
    """The place of the first child that has such a die of its own."""
    return next(at for at, child in enumerate(children(node)) if die in _own_pools(child))


def _swapped(node: Node, die: Pool, new: Pool) -> Node:
    if isinstance(node, Tagged | Check):
        return replace(node, item=_swapped(node.item, die, new))
    if not isinstance(node, Chain | Function):
        return new
    items, at = list(children(node)), _holder(node, die)
    items[at] = _swapped(items[at], die, new)
    if isinstance(node, Function):
        return Function(node.name, tuple(items))
    return Chain(items[0], tuple(zip((op for op, _item in node.rest), items[1:], strict=True)))
