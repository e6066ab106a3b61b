"""Reading one expression: comparison, sum, product, power, operand."""

import re
from collections.abc import Callable
from dataclasses import replace
from math import floor

from rules.dice import spelling
from rules.dice.arithmetic import CHOOSERS
from rules.dice.counting import (
    COUNT_DICE,
    ONLY_THE_TOTAL,
    TEST_TOTAL,
    Before,
    ask_about_group_target,
    dice_in,
    with_bonus_on_each_die,
    with_every_die_counted,
)
from rules.dice.errors import NotationError
from rules.dice.limits import MAX_DEPTH, MAX_DICE, MAX_SIDES
from rules.dice.modifier_words import take_argument, take_name
from rules.dice.modifiers import ModifierReader
from rules.dice.numbers import read_number
from rules.dice.roller import TOO_MANY_DICE, constant
from rules.dice.scanner import COMPARISON, END_OF_TERM, Scanner
from rules.dice.tree import (
    DIGIT_DICE,
    PLAIN,
    SPECIAL_DICE,
    Chain,
    Check,
    Function,
    Group,
    Modifiers,
    Node,
    Number,
    Pool,
    Tagged,
    children,
    digit_dice,
    faces_of,
    may_be_fraction,
    pools,
)
from rules.dice.words import DIE, EDGE, FOREIGN_DIE, FUNCTION, NAME, TARGET, tidy
from rules.message import _, decimal

_OPERAND = re.compile(
    rf"(?P<dice>(?={DIE})|[0-9]+(?=d\s*[0-9%]|d[fc(]))|(?P<foreign>[0-9]+(?={FOREIGN_DIE}))"
    rf"|(?P<number>[0-9]*\.[0-9]+|[0-9]+)|(?P<open>[({{]|\[\[)|(?P<function>{FUNCTION})"
)
# Most terms are plain dice or a number, well inside the limits. One look reads such a term whole.
_PLAIN_TERM = re.compile(
    r"\s*(?:([1-9][0-9]{0,2})?d(?!66)([1-9][0-9]{0,3})|([0-9]{1,9}))(?=\s*(?:[-+;)}]|\Z))"
)
_DECIMAL = re.compile(r"[-(\s]*[0-9.]+[)\s]*")
_SIDES = re.compile(r"[dwtкд](?:\s*([0-9]+)|\s*(%)|(f(?:\.[12])?|c)|(?=\())")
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
_DOUBLED_SIGN = re.compile(r"\s*(\+\+|--)\s*([0-9]*d[0-9]+|[0-9]{1,9}(?![0-9d.]))")
_TEST = re.compile(
    rf"\s*(?:(?P<each><<|>>)|(?P<word>vs\.?|(?:{TARGET}|ms|under)(?=[\s:]*-?[0-9]|\s*{COMPARISON}))"
    rf"[\s:]*(?:{TARGET}[\s:]*(?=[-0-9]))?(?P<after>{COMPARISON})?"
    rf"|(?P<sign>{COMPARISON}|!=)|(?P<t>tl?)(?=[0-9]))"
)
_WORDS_AFTER_VS = re.compile(
    rf"\s+vs\.?\s*(?!{TARGET}[\s:]*-?[0-9]|{DIE}|{FOREIGN_DIE}|{FUNCTION})[^\W\d]"
)
_COMMENT = re.compile(
    rf"(?<=\s//)\s*([0-9]+)\s+(?!{EDGE}|(?:vs|under|x|{TARGET})\b)(?P<label>[^\W\d][^;]*)"
)
_PLAIN_DICE = re.compile(r"d[0-9%f]")
# These follow a bonus for reasons of their own: a test, a product, more dice, a floor on the total.
_NEVER_LATE = re.compile(r"\s+(?:[tx<>]|d(?!1\b)[0-9]|m|even|odd)|\S")


class ExpressionReader:
    def __init__(self, scan: Scanner, expand: Callable[[re.Match[str], int], Node]) -> None:
        self.scan = scan
        self.expand = expand
        self.depth = 0
        self.edge: re.Match[str] | None = None
        """The `adv` or `dis` met on the way."""
        self._before: Before = "nothing"
        self._in_list = False
        self._last_pool: tuple[Pool, int] | None = None  # and where its text ends
        self._has_extra_dice = False  # from `adv1` or `dis1`

    def comparison(self) -> Node:
        scan, outer, start = self.scan, self._before, self.scan.at
        self._before = "nothing"
        node = self._sum()
        if not scan.done and not scan.peek(_WORDS_AFTER_VS):
            if test := scan.take(_TEST):
                self._before = "totals"
                node = self._check(node, start, test)
            elif not scan.peek(_NEVER_LATE):
                self._move_late_modifier(node)
        self._before = outer
        return node

    def _move_late_modifier(self, node: Node) -> None:
        """In `2d20+5 k1`, the modifier belongs to the only pool."""
        scan, start = self.scan, self.scan.at
        if self._last_pool and (name := take_name(scan)):
            pool, end = self._last_pool
            if end < start and [pool] == pools(node):
                take_argument(scan, name.start("name"), self._constant)
                scan.reword(end, scan.text[start : scan.at] + scan.text[end:start])
            scan.at = start

    def _check(self, node: Node, start: int, test: re.Match[str]) -> Check:
        scan, per_die = self.scan, test["t"] or test["each"]
        under = per_die in ("tl", "<<") or test["word"] == "under"
        sign = test["sign"] or test["after"] or ("<=" if under else ">=")
        if sign == "=" and test["word"] and not test["word"].startswith(("vs", "ms")):
            sign = ">="  # dc=15
        check = Check(node, scan.comparison(sign), self._sum())
        if test["word"] == "ms":
            scan.tell(_("ms tests the total. The margin is shown beside it."))
        if test["word"] == "under":
            scan.tell(_("A total that equals the target succeeds. To leave it out, write <."))
        if self._has_extra_dice and check.op in ("<", "<="):
            scan.refuse(_("To roll under, use adv or dis with no number, or kl or kh."), start)
        target = self._folded(check.target, test.end())
        if not isinstance(target, int):
            if test["each"]:
                scan.refuse(_("Dice are counted against a number, not other dice."), test.end())
            return check
        faces, total = faces_of(check.op, target), f" vs {check.op} {target}"
        if test["each"] and (every := with_every_die_counted(node, faces)):
            if "d" not in every:
                scan.refuse(ONLY_THE_TOTAL, test.start(), total)
            scan.reword(start, every)
        if per_die and dice_in(node) > 1 and (test["each"] or isinstance(check.target, Number)):
            if not (each := with_bonus_on_each_die(node, faces)):
                scan.refuse(_("A target for each die goes straight after the dice."), start)
            whole = scan.text[start : test.start()] + total
            scan.ask(start, (each, _("add to each die and count")), (whole, TEST_TOTAL))
        if test["sign"] and isinstance(node, Pool) and node.hardly_a_test(check.target):
            count = spelling.success(faces)
            scan.ask(test.start(), (count, COUNT_DICE), (total, TEST_TOTAL))
        return check

    def _sum(self) -> Node:
        scan, first = self.scan, self._product()
        rest: list[tuple[str, Node]] = []
        while op := scan.peek(_SUM):
            if op["twice"] and (doubled := scan.peek(_DOUBLED_SIGN)):
                self._ask_about_doubled_sign(rest[-1][1] if rest else first, doubled)
            scan.at = op.end()
            if op[1] == "-" and scan.peek(_NEGATIVE):
                rest.append(("-", Function("", (self._nested(self._product),))))
            else:
                rest.append((op[1], self._product()))
        return Chain(first, tuple(rest)) if rest else first

    def _ask_about_doubled_sign(self, before: Node, doubled: re.Match[str]) -> None:
        """Rollem's `--2` and `++1d4` change each die."""
        sign, amount, dice = doubled[1][0], doubled[2], dice_in(before)
        if dice and (dice > 1 or sign == "-"):
            self.scan.at = doubled.end()
            each = int(amount) * dice if amount.isdigit() else f"{dice}*{amount}"
            self.scan.ask(
                doubled.start(),
                (f"+{amount}", _("add {amount}", amount=amount)),
                (f"{sign}{each}", _("{change} on each die", change=sign + amount)),
            )

    def _product(self) -> Node:
        scan = self.scan
        if plain := scan.take(_PLAIN_TERM):
            return self._plain_term(*plain.groups())
        first = self._signed()
        rest: list[tuple[str, Node]] = []
        while op := scan.take(_PRODUCT):
            if op[1] == "//" and not self.depth and (words := scan.take(_COMMENT)):
                number, label = words[1], scan.typed(words, "label")
                divide, comment = f"// {number} # {label}", f"# {number} {label}"
                scan.ask(op.start(1), (divide, _("divide")), (comment, _("only a label")))
            if op[1] == "x":
                scan.tell(
                    _("x multiplies here. To repeat a roll, start with the count, as in 3#d20.")
                )
            rest.append(("*" if op[1] == "x" else op[1], self._signed()))
        return Chain(first, tuple(rest)) if rest else first

    def _plain_term(self, count: str | None, sides: str | None, digits: str) -> Node:
        self._before = "totals"
        if not sides:
            return Number(whole := int(digits), f"{whole}")
        pool = Pool(int(count or 1), int(sides))
        self._last_pool = pool, self.scan.at
        return pool

    def _signed(self) -> Node:
        scan = self.scan
        if (sign := scan.take(_SIGN)) and sign[1] == "-":
            if scan.peek(_NEGATIVE):
                scan.refuse(_("There are too many minus signs here."), scan.at)
            return Function("-", (self._nested(self._signed),))
        node = self._operand()
        if not (isinstance(node, Pool) and node.mods.success):
            self._before = "totals"
        elif self._before == "nothing":
            self._before = "counts"
        if scan.peek(END_OF_TERM):
            return node
        while found := scan.take(_AFTER_OPERAND):
            if found["tag"] is not None:
                node = Tagged(node, tag) if (tag := tidy(scan.typed(found, "tag"))) else node
                self._refuse_stacked_tags(node, found)
            elif self.edge:
                scan.refuse(_("Use adv or dis once in a roll."), found.start("edge"))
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
            self.scan.refuse(_("Three tags in a row is the limit."), found.start("tag"))

    def _operand(self) -> Node:
        scan, start = self.scan, self.scan.at
        found = scan.take(_OPERAND)
        if found is None:
            if word := scan.take(NAME):
                return self.expand(word, self.depth)
            scan.refuse(_("Dice or a number should come here, as in 2d6+3."), start)
        match found.lastgroup:
            case "dice":
                return self._pool(scan.whole(found[0]) if found[0] else 1, start)
            case "foreign":
                if scan.folded[scan.at] == "t" and _PLAIN_DICE.search(scan.folded, 0, start):
                    scan.at += 1
                    scan.ask(scan.at - 1, (" t", _("a target")), ("d", _("more dice")))
                return self._pool(scan.whole(found[0]), start)
            case "number":
                return read_number(scan, found, self._in_list)
            case "open":
                return self._bracket(found[0], start)
        name = found[0].rstrip("(").rstrip()
        items = self._items("(", start, is_list=name in CHOOSERS)[0]
        if len(items) > 1 and name not in CHOOSERS:
            scan.refuse(_("{function} takes one value.", function=name), start)
        if len(items) == 1 and name in CHOOSERS:
            scan.refuse(
                _(
                    "{function} takes two values or more. For one die of several, use kh or kl.",
                    function=name,
                ),
                start,
            )
        return Function(name, items)

    def _items(
        self, opener: str, start: int, is_list: bool = False
    ) -> tuple[tuple[Node, ...], bool]:
        """What lies before the closing bracket, and whether it has any comma."""
        outer, self._in_list = self._in_list, is_list or opener == "{"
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
                scan.refuse(_("This bracket is never closed."), start)
            scan.refuse(_("An operator or a closing bracket should come here."), scan.at)
        self._in_list = outer
        return tuple(items), listed

    def _bracket(self, opener: str, start: int) -> Node:
        scan = self.scan
        items, listed = self._items(opener, start)
        plain = Function("", items)
        if not listed and opener != "{" and scan.peek(_ROLLED_COUNT):
            return self._pool(self._folded(plain, start), start)
        if not listed and opener == "{":
            ask_about_group_target(scan, items[0], start)
        mods = self._modifiers(plain, listed and opener == "{")
        if listed or (mods.success and not mods.select):
            return Group(items, mods)
        if not mods.select:
            return plain
        if mods.success or not pools(plain) or _has_rules(plain):
            scan.refuse(
                _("Keep or drop among plain dice, or among totals with commas between."), start
            )
        return Group(items, mods, merged=True)

    def _pool(self, count: int | Node, start: int) -> Node:
        scan, special = self.scan, ""
        sides: int | Node
        if not (found := scan.take(_SIDES)):
            scan.refuse(_("The number of sides should come here, as in 2d6."), scan.at)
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
            scan.refuse(
                _("A request can roll from 0 to {most} dice.", most=decimal(MAX_DICE)), start
            )
        if isinstance(sides, int) and not 1 <= sides <= MAX_SIDES:
            why = _("A die can have from 1 to {most} sides.", most=decimal(MAX_SIDES))
            scan.refuse(why, found.start() + 1)
        if sides in DIGIT_DICE and found[1] and scan.is_typed:
            if not isinstance(count, int):
                scan.refuse(_("{die} needs a plain count.", die=f"d{sides}"), start)
            scan.tell(_("d{n} is a d6 for each digit. For {n} sides, write d({n}).", n=f"{sides}"))
            return digit_dice(count, len(f"{sides}"))
        pool = Pool(count, sides, special)
        if (mods := self._modifiers(pool, may_count=True)) is not PLAIN:
            pool = Pool(count, sides, special, mods)
            pool = self._with_edge(pool) if mods.edge else pool
        self._last_pool = pool, scan.at
        return pool

    def _with_edge(self, pool: Pool) -> Pool:
        """Unless dice explode after it, `adv1` is one more die and a plain drop."""
        mods, self._has_extra_dice = pool.mods, True
        if not isinstance(pool.count, int) or pool.count + abs(mods.edge) > MAX_DICE:
            self.scan.refuse(TOO_MANY_DICE, self.scan.at)
        if mods.explode or mods.implode:
            return pool
        plain = replace(mods, edge=0, select=(mods.edge_drop, *mods.select))
        if any(rule.keep for rule in mods.select):
            self.scan.refuse(_("Use adv or dis, or a keep, but not both."), self.scan.at)
        return replace(pool, count=pool.count + abs(mods.edge), mods=plain)

    def _modifiers(self, node: Pool | Function, may_count: bool) -> Modifiers:
        if not self.scan.peek(_MAY_BE_MODIFIED):
            return PLAIN
        pool = node if isinstance(node, Pool) else None
        reader = ModifierReader(self.scan, pool, self._constant, not pool and may_be_fraction(node))
        return reader.read(may_count, self._before)

    def _bracketed(self) -> int | Node:
        start = self.scan.at
        self.scan.take(_OPEN)
        items, listed = self._items("(", start)
        if listed:
            self.scan.refuse(_("One number should come here."), start)
        return self._folded(Function("", items), start)

    def _constant(self) -> int:
        start, number = self.scan.at, self._bracketed()
        if not isinstance(number, int):
            self.scan.refuse(_("A modifier takes a number, not dice."), start)
        return self.scan.whole(str(number))

    def _folded(self, node: Node, start: int) -> int | Node:
        """A whole number, unless it takes dice to know."""
        if isinstance(node, Number) and isinstance(node.value, int):
            return node.value
        if pools(node):
            return node
        try:
            value = constant(node)
        except NotationError as error:
            if not self.scan.is_typed:
                return node
            self.scan.refuse(error.message, start)
        if value.denominator != 1 and self.scan.is_typed:
            typed = self.scan.text[start : self.scan.at].strip()
            if _DECIMAL.fullmatch(typed):
                self.scan.refuse(_("“{typed}” must be a whole number here.", typed=typed), start)
            self.scan.tell(
                _("{typed} is rounded down to {whole}.", typed=typed, whole=floor(value))
            )
        return floor(value)

    def _nested(self, read: Callable[[], Node]) -> Node:
        if self.depth >= MAX_DEPTH:
            why = _("Brackets, signs and powers can nest {most} deep.", most=MAX_DEPTH)
            self.scan.refuse(why, self.scan.at)
        self.depth += 1
        node = read()
        self.depth -= 1
        return node


def _has_rules(node: Node) -> bool:
    """Whether a node's dice cannot be thrown first and sifted with others afterwards."""
    if isinstance(node, Pool):
        return not (isinstance(node.count, int) and isinstance(node.sides, int))
    return isinstance(node, Group) or any(map(_has_rules, children(node)))
