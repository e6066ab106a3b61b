"""Exact arithmetic on totals, shared by rolling and odds."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from rules.dice.errors import NotationError
from rules.dice.limits import MAX_VALUE
from rules.dice.tree import Value
from rules.message import _, decimal

_TOO_BIG = _("That comes to a number over {most}. Use smaller numbers.", most=decimal(MAX_VALUE))
_MIN_VALUE = -MAX_VALUE
_MAX_BITS = 512  # keeps powers of fractions near 1 cheap
_ROOT_SCALE = 10**12


def bounded(value: Value) -> Value:
    if value > MAX_VALUE or value < _MIN_VALUE:
        raise NotationError(_TOO_BIG)
    return value


def _divisor(value: Value) -> Value:
    if value == 0:
        raise NotationError(_("That divides by zero. Use a divisor that cannot be 0."))
    return value


def _power(base: Value, exponent: Value) -> Value:
    if exponent.denominator != 1:
        raise NotationError(_("A power must be a whole number. For a square root, use sqrt(…)."))
    times = abs(int(exponent))
    if (max(abs(base.numerator), base.denominator).bit_length() - 1) * times > _MAX_BITS:
        raise NotationError(_("That power has too many digits. Use smaller numbers."))
    if exponent < 0:
        base = Fraction(1, _divisor(base))
    power: Value = base**times
    return bounded(power)


def _root(value: Value) -> Value:
    if value < 0:
        raise NotationError(_("A negative number has no square root."))
    return Fraction(math.isqrt(math.floor(value * _ROOT_SCALE**2)), _ROOT_SCALE)


OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda left, right: bounded(left * right),
    "/": lambda left, right: bounded(Fraction(left, _divisor(right))),
    "//": lambda left, right: bounded(left // _divisor(right)),
    "%": lambda left, right: left % _divisor(right),
    "^": _power,
}

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
}

FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    "": lambda value: value,
    "-": lambda value: -value,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "abs": lambda value: max(value, -value),
    "sqrt": _root,
}

CHOOSERS: dict[str, Callable[[Value, Value], Value]] = {"min": min, "max": max}
"""The functions of several values."""
