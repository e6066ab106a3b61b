"""Reading one expression: comparison, sum, product, power, operand."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from rules.dice.arithmetic import CHOOSERS
from rules.dice.clashes import group_modifiers, modified_pool
from rules.dice.counting import Before, ask_about_check, ask_about_group_target, dice_in
from rules.dice.limits import MAX_DEPTH, MAX_DICE, MAX_SIDES
from rules.dice.modifier_words import take_argument, take_name
from rules.dice.modifiers import MAY_BE_MODIFIED, ModifierReader
from rules.dice.numbers import folded, read_number
from rules.dice.roller import TOO_MANY_DICE
from rules.dice.scanner import COMPARISON, Scanner
from rules.dice.tree import (
    DIGIT_DICE,
    PLAIN,
    SPECIAL_DICE,
    Chain,
    Check,
    Function,
    Group,
    Node,
    Number,
    Pool,
    Tagged,
    children,
    digit_dice,
    pools,
)
from rules.dice.words import DIE, EDGE, FOREIGN_DIE, FUNCTION, NAME, TARGET, tidy
from rules.message import _, decimal

_OPERAND = re.compile(
    rf"\s*+(?:(?P<minus>-)\s*|\+?\s*+(?:(?P<open>[({{]|\[\[)"
    rf"|(?P<dice>(?={DIE})|[0-9]+(?=d\s*[0-9%]|d[fc(]))|(?P<foreign>[0-9]+(?={FOREIGN_DIE}))"
    rf"|(?P<number>[0-9]*\.[0-9]+|[0-9]+)|(?P<function>{FUNCTION})|(?P<other>)))"
)
_AFTER_OPERAND = re.compile(
    r"\s*+(?:(?P<end>[,;)}]|\Z)|(?P<sum>[-+])|(?P<power>\^|\*\*)|\[(?P<tag>[^\[\]]*)\]"
    rf"|(?P<product>\*|%|/(?![/*])|(?://|x)(?=\s*(?:-?[0-9({{.]|{DIE}|{FUNCTION}))|x(?=\s+[^\W\d]))"
    rf"|{EDGE}|(?P<other>))"
)
# Most operands are dice or a number that need no checks. One look finds one, and what follows it.
_PLAIN_OPERAND = re.compile(
    r"\s*+(?:([1-9][0-9]{0,8})(?![0-9dwtкд]|\.[0-9]|,[0-9]{3})"
    r"|((?:[1-9][0-9]{0,2}|)d(?!66)[1-9][0-9]{0,3})(?![0-9]))"
    rf"(?:(?P<modified>(?={MAY_BE_MODIFIED.pattern}))|{_AFTER_OPERAND.pattern})"
)
_SUFFIXES = frozenset({"tag", "edge", "power"})
_SIDES = re.compile(r"[dwtкд](?:\s*([0-9]+)|\s*(%)|(f(?:\.[12])?|c)|(?=\())")
_ROLLED_COUNT = re.compile(r"d[0-9%fc(](?<!dc)|dc(?!\s*[0-9])")
_OPEN = re.compile(r"\(")
_COMMA = re.compile(r"\s*,\s*")
_CLOSE = {"(": re.compile(r"\s*\)"), "{": re.compile(r"\s*\}"), "[[": re.compile(r"\s*\]\]")}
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


@lru_cache(maxsize=256)
def _plain_pool(text: str) -> Pool:
    """A table uses few kinds of dice, and each keeps its name once that is written."""
    count, sides = text.split("d")
    return Pool(int(count or 1), int(sides))


class ExpressionReader:
    def __init__(self, scan: Scanner, depth: int) -> None:
        self.scan = scan
        self.depth = depth
        self.edge: re.Match[str] | None = None
        """The `adv` or `dis` met on the way."""
        self._before: Before = "nothing"
        self._next: re.Match[str]  # what follows the latest operand; not yet taken
        self._in_list = False
        self._last_pool: tuple[Pool, int] | None = None  # and where its text ends
        self._has_extra_dice = False  # from `adv1` or `dis1`

    def expand(self, word: re.Match[str]) -> Node:
        """What a name stands for."""
        raise NotImplementedError

    def comparison(self) -> Node:
        scan, outer, start = self.scan, self._before, self.scan.at
        self._before = "nothing"
        node = self._sum()
        if self._next.lastgroup != "end" and not scan.peek(_WORDS_AFTER_VS):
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
        scan = self.scan
        under = test["t"] == "tl" or test["each"] == "<<" or test["word"] == "under"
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
        ask_about_check(scan, check, start, test)
        return check

    def _sum(self) -> Node:
        first = self._product()
        if self._next.lastgroup != "sum":
            return first
        scan = self.scan
        rest: list[tuple[str, Node]] = []
        while op := self._next["sum"]:
            end = self._next.end()
            if scan.folded[end : end + 1] == op and (doubled := scan.peek(_DOUBLED_SIGN)):
                self._ask_about_doubled_sign(rest[-1][1] if rest else first, doubled)
            scan.at = end
            if op == "-" and scan.peek(_NEGATIVE):
                rest.append(("-", Function("", (self._nested(self._product),))))
            else:
                rest.append((op, self._product()))
        return Chain(first, tuple(rest))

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
        first = self._factor()
        if self._next.lastgroup != "product":
            return first
        scan = self.scan
        rest: list[tuple[str, Node]] = []
        while op := self._next["product"]:
            scan.at = self._next.end()
            if op == "//" and not self.depth and (words := scan.take(_COMMENT)):
                number, label = words[1], scan.typed(words, "label")
                divide, comment = f"// {number} # {label}", f"# {number} {label}"
                start = self._next.start("product")
                scan.ask(start, (divide, _("divide")), (comment, _("only a label")))
            if op == "x":
                scan.tell(
                    _("x multiplies here. To repeat a roll, start with the count, as in 3#d20.")
                )
            rest.append(("*" if op == "x" else op, self._factor()))
        return Chain(first, tuple(rest))

    def _factor(self) -> Node:
        """An operand, with its sign, tags and power."""
        scan = self.scan
        if not (found := _PLAIN_OPERAND.match(scan.folded, scan.at)):
            return self._finished(self._operand())
        node: Node
        if digits := found[1]:
            node, scan.at = Number(int(digits), digits), found.end(1)
        else:
            node, scan.at = _plain_pool(found[2]), found.end(2)
            self._last_pool = node, scan.at
        if (follows := found.lastgroup) == "modified":
            return self._finished(self._modified(node) if type(node) is Pool else node)
        self._before, self._next = "totals", found
        return self._suffixed(node) if follows in _SUFFIXES else node

    def _finished(self, node: Node) -> Node:
        if type(node) is Function and node.name == "-":
            return node  # The factor inside it took all that follows.
        if not (type(node) is Pool and node.mods.success):
            self._before = "totals"
        elif self._before == "nothing":
            self._before = "counts"
        self._next = self.scan.look(_AFTER_OPERAND)
        return self._suffixed(node) if self._next.lastgroup in _SUFFIXES else node

    def _suffixed(self, node: Node) -> Node:
        scan = self.scan
        while (kind := (found := self._next).lastgroup) in _SUFFIXES:
            scan.at = found.end()
            if kind == "power":
                return Chain(node, (("^", self._nested(self._factor)),))
            if kind == "tag":
                node = self._tagged(node, found)
            elif self.edge:
                scan.refuse(_("Use adv or dis once in a roll."), found.start("edge"))
            else:
                self.edge = found
            self._next = scan.look(_AFTER_OPERAND)
        return node

    def _tagged(self, node: Node, found: re.Match[str]) -> Node:
        if not (tag := tidy(self.scan.typed(found, "tag"))):
            return node
        inner, tags = node, 1
        while type(inner) is Tagged:
            inner, tags = inner.item, tags + 1
        if tags > 3:
            self.scan.refuse(_("Three tags in a row is the limit."), found.start("tag"))
        return Tagged(node, tag)

    def _operand(self) -> Node:
        scan = self.scan
        found = scan.look(_OPERAND)
        scan.at, kind = found.end(), found.lastgroup or ""
        typed, start = found[kind], found.start(kind)
        match kind:
            case "open":
                return self._bracket(typed, start)
            case "minus":
                if scan.peek(_NEGATIVE):
                    scan.refuse(_("There are too many minus signs here."), scan.at)
                return Function("-", (self._nested(self._factor),))
            case "dice":
                return self._pool(scan.whole(typed) if typed else 1, start)
            case "foreign":
                if scan.folded[scan.at] == "t" and _PLAIN_DICE.search(scan.folded, 0, start):
                    scan.at += 1
                    scan.ask(scan.at - 1, (" t", _("a target")), ("d", _("more dice")))
                return self._pool(scan.whole(typed), start)
            case "number":
                return read_number(scan, typed, start, self._in_list)
            case "function":
                return self._function(typed.rstrip("(").rstrip(), start)
        if not (word := scan.take(NAME)):
            scan.refuse(_("Dice or a number should come here, as in 2d6+3."), start)
        return self.expand(word)

    def _function(self, name: str, start: int) -> Node:
        scan = self.scan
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
            if scan.done():
                scan.refuse(_("This bracket is never closed."), start)
            scan.refuse(_("An operator or a closing bracket should come here."), scan.at)
        self._in_list = outer
        return tuple(items), listed

    def _bracket(self, opener: str, start: int) -> Node:
        scan = self.scan
        items, listed = self._items(opener, start)
        plain = Function("", items)
        if not listed and opener != "{" and scan.peek(_ROLLED_COUNT):
            return self._pool(folded(scan, plain, start), start)
        if not listed and opener == "{":
            ask_about_group_target(scan, items[0], start)
        mods = PLAIN
        if scan.peek(MAY_BE_MODIFIED):
            end, reader = scan.at, ModifierReader(scan, plain, self._constant)
            mods = group_modifiers(scan, end, reader.read(listed and opener == "{", self._before))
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
        self._last_pool = pool, scan.at
        return self._modified(pool) if scan.peek(MAY_BE_MODIFIED) else pool

    def _modified(self, pool: Pool) -> Pool:
        scan, start = self.scan, self.scan.at
        found = ModifierReader(scan, pool, self._constant).read(True, self._before)
        pool = modified_pool(scan, start, pool, found)
        pool = self._with_edge(pool) if pool.mods.edge else pool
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

    def _bracketed(self) -> int | Node:
        start = self.scan.at
        self.scan.take(_OPEN)
        items, listed = self._items("(", start)
        if listed:
            self.scan.refuse(_("One number should come here."), start)
        return folded(self.scan, Function("", items), start)

    def _constant(self) -> int:
        start, number = self.scan.at, self._bracketed()
        if not isinstance(number, int):
            self.scan.refuse(_("A modifier takes a number, not dice."), start)
        return self.scan.whole(str(number))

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
