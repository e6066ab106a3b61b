"""Reading one expression: comparison, sum, product, power, operand."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import floor

from rules.dice import spelling
from rules.dice.arithmetic import CHOOSERS
from rules.dice.errors import NotationError
from rules.dice.limits import MAX_DEPTH, MAX_DICE, MAX_SIDES
from rules.dice.modifiers import ModifierReader, faces_of
from rules.dice.roller import constant
from rules.dice.scanner import COMPARISON, END_OF_TERM, Scanner
from rules.dice.tree import (
    PLAIN,
    SPECIAL_DICE,
    Call,
    Chain,
    Check,
    Faces,
    Group,
    Modifiers,
    Node,
    Number,
    Pool,
    Tagged,
    children,
    pools,
)
from rules.dice.words import DIE, EDGE, FUNCTION, NAME, tidy

_OPERAND = re.compile(
    rf"(?P<dice>(?={DIE})|[0-9]+(?=d\s*[0-9%]|d[fc(]))"
    rf"|(?P<number>[0-9]*\.[0-9]+|[0-9]+)|(?P<open>[({{]|\[\[)|(?P<function>{FUNCTION})"
)
_SIDES = re.compile(r"d(?:\s*([0-9]+)|\s*(%)|(f(?:\.[12])?|c)|(?=\())")
_ROLLED_COUNT = re.compile(r"d[0-9%fc(](?<!dc)|dc(?!\s*[0-9])")
_OPEN = re.compile(r"\(")
_COMMA = re.compile(r"\s*,\s*")
_CLOSE = {"(": re.compile(r"\s*\)"), "{": re.compile(r"\s*\}"), "[[": re.compile(r"\s*\]\]")}
_MAY_BE_MODIFIED = re.compile(r"\s*[a-z!<>=≥≤≠]")
_AFTER_OPERAND = re.compile(rf"\s*(?:\[(?P<tag>[^\[\]]*)\]|{EDGE})")
_SIGN = re.compile(r"(?=[-+\s])\s*([-+]?)\s*")
_POWER = re.compile(r"\s*(?:\^|\*\*)")
_PRODUCT = re.compile(
    rf"\s*(\*|%|/(?![/*])|(?://|x)(?=\s*(?:-?[0-9({{.]|{DIE}|{FUNCTION}))|x(?=\s+[^\W\d]))"
)
_SUM = re.compile(r"\s*([-+])(?=(?P<twice>\1)?)")
_NEGATIVE = re.compile(r"\s*\+?\s*-")
_DOUBLED_SIGN = re.compile(r"\s*(\+\+|--)\s*([0-9]{1,9})(?![0-9d.])")
_TEST = re.compile(
    rf"\s*(?:(?P<word>vs\.?|(?:dc|ms)(?=\s*[0-9]|{COMPARISON}))\s*(?:[ad]c\s*(?=[0-9]))?"
    rf"(?P<after>{COMPARISON})?|(?P<sign>{COMPARISON}|!=)|(?P<t>tl?)(?=[0-9]))"
)
_WORDS_AFTER_VS = re.compile(rf"\s+vs\.?\s*(?![ad]c\s*[0-9]|{DIE}|{FUNCTION})[^\W\d]")
_GROUP_TARGET = re.compile(
    rf"({COMPARISON})([0-9]{{1,9}})(?:f({COMPARISON})?([0-9]{{1,9}}))?(?![0-9.d])"
)


class ExpressionReader:
    def __init__(self, scan: Scanner, expand: Callable[[re.Match[str], int], Node]) -> None:
        self.scan = scan
        self.expand = expand
        self.depth = 0
        self.edge: re.Match[str] | None = None
        """The `adv` or `dis` met on the way."""
        self._summing = False  # whether plain totals come before the operand in hand

    def comparison(self) -> Node:
        scan, outer, start = self.scan, self._summing, self.scan.at
        self._summing = False
        node = self._sum()
        if not scan.done and not scan.peek(_WORDS_AFTER_VS) and (test := scan.take(_TEST)):
            self._summing = True
            node = self._check(node, start, test)
        self._summing = outer
        return node

    def _check(self, node: Node, start: int, test: re.Match[str]) -> Check:
        scan = self.scan
        sign = test["sign"] or test["after"] or ("<=" if test["t"] == "tl" else ">=")
        check = Check(node, scan.comparison(sign), self._sum())
        if test["word"] == "ms":
            scan.tell("ms tests the total. The margin is shown beside it.")
        if not isinstance(check.target, Number) or not isinstance(check.target.value, int):
            return check
        faces, total = (
            faces_of(check.op, check.target.value),
            f" vs {check.op} {check.target.value}",
        )
        if test["t"] and sum(_dice_in(pool) for pool in pools(node)) > 1:
            if not (each := _each_die(node, faces)):
                scan.refuse("A target for each die goes straight after the dice.", start)
            whole = scan.text[start : test.start()] + total
            scan.ask(start, (each, "add to each die and count"), (whole, "test the total"))
        if test["sign"] and isinstance(node, Pool) and node.hardly_a_test(check.target):
            count = spelling.success(faces)
            scan.ask(test.start(), (count, "count the dice"), (total, "test the total"))
        return check

    def _sum(self) -> Node:
        scan, first = self.scan, self._product()
        rest: list[tuple[str, Node]] = []
        while op := scan.peek(_SUM):
            if op["twice"] and (doubled := scan.peek(_DOUBLED_SIGN)):
                self._ask_about_doubled_sign(rest[-1][1] if rest else first, doubled)
            scan.at = op.end()
            if op[1] == "-" and scan.peek(_NEGATIVE):
                rest.append(("-", Call("", (self._nested(self._product),))))
            else:
                rest.append((op[1], self._product()))
        return Chain(first, tuple(rest)) if rest else first

    def _ask_about_doubled_sign(self, before: Node, doubled: re.Match[str]) -> None:
        """Rollem's `--2` and `++2` change each die."""
        sign, number, dice = doubled[1][0], int(doubled[2]), sum(map(_dice_in, pools(before)))
        if dice and (dice > 1 or sign == "-"):
            self.scan.at = doubled.end()
            self.scan.ask(
                doubled.start(),
                (f"+{number}", f"add {number}"),
                (f"{sign}{number * dice}", f"{sign}{number} on each die"),
            )

    def _product(self) -> Node:
        scan, first = self.scan, self._signed()
        rest: list[tuple[str, Node]] = []
        while op := scan.take(_PRODUCT):
            if op[1] == "x":
                scan.tell("x multiplies here. To repeat a roll, start with the count, as in 3#d20.")
            rest.append(("*" if op[1] == "x" else op[1], self._signed()))
        return Chain(first, tuple(rest)) if rest else first

    def _signed(self) -> Node:
        scan = self.scan
        if (sign := scan.take(_SIGN)) and sign[1] == "-":
            if scan.peek(_NEGATIVE):
                scan.refuse("There are too many minus signs here.", scan.at)
            return Call("-", (self._nested(self._signed),))
        node = self._operand()
        if not (isinstance(node, Pool) and node.mods.success):
            self._summing = True
        if scan.peek(END_OF_TERM):
            return node
        while found := scan.take(_AFTER_OPERAND):
            if found["tag"] is not None:
                node = Tagged(node, tag) if (tag := tidy(scan.typed(found, "tag"))) else node
                self._refuse_stacked_tags(node, found)
            elif self.edge:
                scan.refuse("Use adv or dis once in a roll.", found.start("edge"))
            else:
                self.edge = found
        if scan.take(_POWER):
            return Chain(node, (("^", self._nested(self._signed)),))
        return node

    def _refuse_stacked_tags(self, node: Node, found: re.Match[str]) -> None:
        tags = 0
        while isinstance(node, Tagged):
            node, tags = node.item, tags + 1
        if tags > 3:
            self.scan.refuse("Three tags in a row is the limit.", found.start("tag"))

    def _operand(self) -> Node:
        scan, start = self.scan, self.scan.at
        found = scan.take(_OPERAND)
        if found is None:
            if word := scan.take(NAME):
                return self.expand(word, self.depth)
            scan.refuse("Dice or a number should come here, as in 2d6+3.", start)
        match found.lastgroup:
            case "dice":
                return self._pool(scan.whole(found[0]) if found[0] else 1, start)
            case "number" if "." in found[0]:
                digits = "0" + found[0] if found[0][0] == "." else found[0]
                scan.whole(digits.replace(".", ""))
                return Number(Fraction(digits), digits)
            case "number":
                whole = scan.whole(found[0])
                return Number(whole, f"{whole}")
            case "open":
                return self._bracket(found[0], start)
        name = found[0].rstrip("(").rstrip()
        items, _ = self._items("(", start)
        if len(items) > 1 and name not in CHOOSERS:
            scan.refuse(f"{name} takes one value.", start)
        if len(items) == 1 and name in CHOOSERS:
            scan.refuse(
                f"{name} takes two values or more. For one die of several, use kh or kl.", start
            )
        return Call(name, items)

    def _items(self, opener: str, start: int) -> tuple[tuple[Node, ...], bool]:
        """What lies before the closing bracket, and whether it has any comma."""
        scan, items, listed = self.scan, [self._nested(self.comparison)], False
        while scan.take(_COMMA):
            listed = True
            if not scan.peek(_CLOSE[opener]):
                items.append(self._nested(self.comparison))
            else:
                break
        if not scan.take(_CLOSE[opener]):
            scan.skip_space()
            if scan.done:
                scan.refuse("This bracket is never closed.", start)
            scan.refuse("An operator or a closing bracket should come here.", scan.at)
        return tuple(items), listed

    def _bracket(self, opener: str, start: int) -> Node:
        scan = self.scan
        items, listed = self._items(opener, start)
        plain = Call("", items)
        if not listed and opener != "{" and scan.peek(_ROLLED_COUNT):
            return self._pool(self._folded(plain, start), start)
        if not listed and opener == "{" and (target := scan.peek(_GROUP_TARGET)):
            self._ask_about_group_target(items[0], start, target)
        mods = self._modifiers(None, may_count=listed and opener == "{")
        if listed or (mods.success and not mods.select):
            return Group(items, mods)
        if not mods.select:
            return plain
        if mods.success or not pools(plain) or _has_rules(plain):
            scan.refuse(
                "Keep or drop among plain dice, or among totals with commas between.", start
            )
        return Group(items, mods, merged=True)

    def _ask_about_group_target(self, item: Node, start: int, target: re.Match[str]) -> None:
        """In `{3d20+5}>21`, Roll20 tests each die, and others test the sum."""
        scan = self.scan
        goal = faces_of(scan.comparison(target[1]), int(target[2]))
        fail = faces_of(scan.comparison(target[3] or "="), int(target[4])) if target[4] else None
        inside = scan.text[start + 1 : scan.at - 1]
        whole = f"{{{inside},}}{spelling.modifiers(Modifiers(success=goal, failure=fail))}"
        if sum(map(_dice_in, pools(item))) > 1:
            scan.at = target.end()
            if each := _each_die(item, goal, fail):
                scan.ask(start, (each, "count each die"), (whole, "test the total"))
            scan.tell("A target after braces with no commas tests their total.")
            scan.at = target.start()

    def _pool(self, count: int | Node, start: int) -> Pool:
        scan, special = self.scan, ""
        sides: int | Node
        if not (found := scan.take(_SIDES)):
            scan.refuse("The number of sides should come here, as in 2d6.", scan.at)
        if found[1]:
            sides = scan.whole(found[1])
        elif found[2]:
            sides = 100
        elif found[3]:
            special = found[3].replace("f", "F").removesuffix(".2")
            sides = len(SPECIAL_DICE[special])
        else:
            sides = self._bracketed()
        if isinstance(count, int) and not 0 <= count <= MAX_DICE:
            scan.refuse(f"A request can roll from 0 to {MAX_DICE:,} dice.", start)
        if isinstance(sides, int) and not 1 <= sides <= MAX_SIDES:
            scan.refuse(f"A die can have from 1 to {MAX_SIDES:,} sides.", found.start() + 1)
        pool = Pool(count, sides, special)
        mods = self._modifiers(pool, may_count=True)
        return pool if mods is PLAIN else Pool(count, sides, special, mods)

    def _modifiers(self, pool: Pool | None, may_count: bool) -> Modifiers:
        if not self.scan.peek(_MAY_BE_MODIFIED):
            return PLAIN
        return ModifierReader(self.scan, pool, self._constant).read(may_count, self._summing)

    def _bracketed(self) -> int | Node:
        start = self.scan.at
        self.scan.take(_OPEN)
        items, listed = self._items("(", start)
        if listed:
            self.scan.refuse("One number should come here.", start)
        return self._folded(Call("", items), start)

    def _constant(self) -> int:
        start, number = self.scan.at, self._bracketed()
        if not isinstance(number, int):
            self.scan.refuse("A modifier takes a number, not dice.", start)
        return self.scan.whole(str(number))

    def _folded(self, node: Node, start: int) -> int | Node:
        """A whole number, unless it takes dice to know."""
        if pools(node):
            return node
        try:
            return floor(constant(node))
        except NotationError as error:
            self.scan.refuse(str(error), start)

    def _nested(self, read: Callable[[], Node]) -> Node:
        if self.depth >= MAX_DEPTH:
            self.scan.refuse(f"Brackets, signs and powers can nest {MAX_DEPTH} deep.", self.scan.at)
        self.depth += 1
        node = read()
        self.depth -= 1
        return node


def _dice_in(pool: Pool) -> int:
    return pool.count if isinstance(pool.count, int) else 2


def _has_rules(node: Node) -> bool:
    """Whether a node's dice cannot be thrown first and sifted with others afterwards."""
    if isinstance(node, Pool):
        return not (isinstance(node.count, int) and isinstance(node.sides, int))
    return isinstance(node, Group) or any(map(_has_rules, children(node)))


def _each_die(node: Node, goal: Faces, fail: Faces | None = None) -> str | None:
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
