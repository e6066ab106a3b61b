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
    if node is die:
        return bool(die.mods.success and die.mods.success.op == "<=")
    if isinstance(node, Check) and node.op in ("<", "<="):
        return any(pool is die for pool in _own_pools(node))
    return any(_rolls_under(child, die) for child in children(node))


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


def _swapped(node: Node, old: Node, new: Node) -> Node:
    if node is old:
        return new
    match node:
        case Chain():
            rest = tuple((op, _swapped(item, old, new)) for op, item in node.rest)
            return Chain(_swapped(node.first, old, new), rest)
        case Function():
            return Function(node.name, tuple(_swapped(item, old, new) for item in node.items))
        case Tagged() | Check():
            return replace(node, item=_swapped(node.item, old, new))
    return node
