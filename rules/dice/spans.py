"""The least and the most that a formula can come to, which shows that it cannot fail."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from itertools import product
from math import floor

from rules.dice.arithmetic import CHOOSERS, FUNCTIONS, OPERATORS, bounded
from rules.dice.tree import Chain, Check, Function, Group, Node, Number, Pool, Tagged, Value, pools
from rules.errors import RuleError
from rules.message import _

MAX_DICE = 40
MAX_SIDES = 100
_MAX_THROWS_PER_DIE = 4
_LONGEST_EXPLOSION = 1000  # in throws of one die

Span = tuple[Value, Value]
Known = Callable[[Node], Span | None]


def span_of(node: Node, known: Known = lambda _node: None) -> Span:
    """Refuses what could fail for some of the values that `known` gives a name."""
    if span := known(node):
        return span
    match node:
        case Number():
            return node.value, node.value
        case Tagged():
            return span_of(node.item, known)
        case Check():
            span_of(Chain(node.item, (("-", node.target),)), known)
            return 0, 1
        case Pool():
            return _pool(node, known)
        case Chain():
            span = span_of(node.first, known)
            for op, item in node.rest:
                span = _operated(span, op, span_of(item, known))
            return span
        case Function() if node.name in CHOOSERS:
            lows, highs = zip(*(span_of(item, known) for item in node.items), strict=True)
            return reduce(CHOOSERS[node.name], lows), reduce(CHOOSERS[node.name], highs)
        case Function():
            low, high = span_of(node.items[0], known)
            ends = [FUNCTIONS[node.name](end) for end in (low, high, min(max(0, low), high))]
            return min(ends), max(ends)
        case Group():
            raise RuleError(_("A formula takes no groups of rolls. Use max(…) or min(…)."))


def rebuilt(node: Node, change: Callable[[Node], Node | None]) -> Node:
    """With each outermost node that `change` has an answer for replaced."""
    if changed := change(node):
        return changed
    match node:
        case Chain():
            rest = tuple((op, rebuilt(item, change)) for op, item in node.rest)
            return Chain(rebuilt(node.first, change), rest)
        case Function():
            return Function(node.name, tuple(rebuilt(item, change) for item in node.items))
        case Tagged():
            return Tagged(rebuilt(node.item, change), node.tag)
        case Check():
            return Check(rebuilt(node.item, change), node.op, rebuilt(node.target, change))
    return node


def _operated(left: Span, op: str, right: Span) -> Span:
    if op == "^":
        raise RuleError(_("A formula takes no powers. Multiply instead."))
    if op in ("/", "//", "%") and right[0] <= 0 <= right[1]:
        raise RuleError(_("That could divide by zero. Write the divisor as max(1, …)."))
    if op == "%":
        return min(right[0], 0), max(right[1], 0)
    ends = [bounded(OPERATORS[op](*pair)) for pair in product(left, right)]
    return min(ends), max(ends)


def _pool(pool: Pool, known: Known) -> Span:
    (fewest, most), (smallest, largest) = _size(pool.count, known), _size(pool.sides, known)
    mods = pool.mods
    if most + abs(mods.edge) > MAX_DICE:
        raise RuleError(
            _(
                "That could roll over {most} dice at once. Write the count as (min(…, {most})).",
                most=MAX_DICE,
            )
        )
    if smallest < 1 or largest > MAX_SIDES:
        raise RuleError(
            _(
                "A formula's dice have 1 to {most} sides, whatever its names stand for. "
                "Bound them with max(…) and min(…).",
                most=MAX_SIDES,
            )
        )
    sized = [replace(pool, sides=sides) for sides in range(smallest, largest + 1)]
    if mods.unique or any(one.throws_per_die > _MAX_THROWS_PER_DIE for one in sized):
        raise RuleError(_("Those dice could be rolled again too often. Reroll fewer faces."))
    low, high = map(mods.clamp, sized[-1].faces)
    fewest = 0 if mods.select else max(fewest, 0)
    most = max(most, 0) * (_LONGEST_EXPLOSION if mods.explode else 1)
    if mods.success:
        low, high = -1, 2
    elif mods.implode or (mods.explode and mods.explode.penetrate):
        low = -high
    return min(low * fewest, low * most), max(high * fewest, high * most)


def _size(part: int | Node, known: Known) -> tuple[int, int]:
    if isinstance(part, int):
        return part, part
    if not all(map(known, pools(part))):
        raise RuleError(_("In a formula, the number and the size of dice cannot be rolled."))
    low, high = span_of(part, known)
    return floor(low), floor(high)
