"""Numbers whose point or comma could be read in two ways, and those that must be whole."""

import re
from fractions import Fraction
from math import floor

from rules.dice.errors import Doubt, NotationError
from rules.dice.roller import constant
from rules.dice.scanner import Scanner
from rules.dice.tree import Node, Number, pools
from rules.message import _

_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?![0-9])")
_DECIMAL = re.compile(r"[-(\s]*[0-9.]+[)\s]*")
_BEFORE_DICE = re.compile(r"d[0-9%]")


def read_number(scan: Scanner, digits: str, start: int, in_list: bool) -> Number:
    """The digits were just taken. In a list, as in `max(1,200)`, a comma parts the items."""
    if "." in digits or (not in_list and scan.folded.startswith(",", scan.at)):
        _ask_about_thousands(scan, start)
    if "." not in digits:
        whole = scan.whole(digits)
        return Number(whole, f"{whole}")
    if scan.peek(_BEFORE_DICE):
        scan.refuse(_("The number of dice must be whole. For half a d6, add a d3."), start)
    digits = "0" + digits if digits[0] == "." else digits
    scan.whole(digits.replace(".", ""))
    return Number(Fraction(digits), digits)


def folded(scan: Scanner, node: Node, start: int) -> int | Node:
    """What was just read as a whole number, unless it takes dice to know."""
    if isinstance(node, Number) and isinstance(node.value, int):
        return node.value
    if pools(node):
        return node
    try:
        value = constant(node)
    except NotationError as error:
        if not scan.is_typed:
            return node
        scan.refuse(error.message, start)
    if value.denominator != 1 and scan.is_typed:
        typed = scan.text[start : scan.at].strip()
        if _DECIMAL.fullmatch(typed):
            scan.refuse(_("“{typed}” must be a whole number here.", typed=typed), start)
        scan.tell(_("{typed} is rounded down to {whole}.", typed=typed, whole=floor(value)))
    return floor(value)


def _ask_about_thousands(scan: Scanner, start: int) -> None:
    if not (scan.is_typed and (found := _THOUSANDS.match(scan.folded, start))):
        return
    scan.at = found.end()
    first, *groups = found[0].split(found[1])
    whole = first + "".join(groups)
    if len(groups) > 1:
        scan.reword(start, whole)
    decimals = groups[0].rstrip("0")
    fraction = f"{first}.{decimals}{'0' * (len(decimals) == 3)}".rstrip(".")
    scan.ask(start, (fraction, _("a decimal")), (whole, _("thousands")), kind=Doubt)
