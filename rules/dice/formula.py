"""Notation over named numbers, such as `d20 + avoidance`, for arithmetic that a GM can replace.

Each name has a range, so a formula is checked once for every value that it can ever be given.
One that was accepted always comes to a number.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property, lru_cache
from math import floor
from typing import Literal, NamedTuple

from rules.dice.errors import NotationError, UnknownNameError
from rules.dice.limits import MAX_SIDES
from rules.dice.odds.exact import Exact
from rules.dice.odds.weights import BUDGET, OutOfReachError
from rules.dice.parser import parse
from rules.dice.roller import Roller, constant
from rules.dice.source import Dice
from rules.dice.spans import Span, rebuilt, span_of
from rules.dice.spelling import Speller
from rules.dice.text import working
from rules.dice.tree import (
    PLAIN,
    Chain,
    Check,
    Function,
    Job,
    Node,
    Number,
    Pool,
    may_be_fraction,
    pools,
)
from rules.dice.words import NAME
from rules.errors import RuleError
from rules.frozen import frozen
from rules.message import Die, Text, _, abridged, code, joined, spaced
from rules.text import fold, quoted

MAX_LENGTH = 100
_ODDS_BUDGET = 3000  # rough microseconds: a panel works out odds for every foe
_SAMPLES = 200
_DIVISOR = re.compile(r"//\s*([a-z_]{2,})\b(?!\s*\()")  # in a roll, words after // are its label

Rolls = Literal["never", "freely", "with odds"]
Term = tuple[Text, int]
Ways = tuple[tuple[int, int], ...]
"""Each total, with the number of ways to roll it."""


class Named(NamedTuple):
    least: int
    most: int
    label: Text = ""
    """What a card calls it in a sum; without one, its name as it is typed."""


@frozen
class Cast:
    """What a sum's dice came to: plain dice one by one, and anything else as a term."""

    dice: tuple[Die, ...]
    terms: tuple[Term, ...]
    thrown: bool = False
    """Whether it took any dice."""

    @property
    def total(self) -> int:
        return sum(die.face or 0 for die in self.dice) + sum(n for _label, n in self.terms)

    @property
    def label(self) -> Text:
        terms = [spaced("+" if n >= 0 else "−", abs(n), what) for what, n in self.terms]
        if not self.dice and self.terms:
            terms[0] = spaced(self.terms[0][1], self.terms[0][0])
        parts = spaced(joined(" + ", self.dice), *terms) or 0
        return spaced(parts, "=", self.total) if len(self.dice) + len(terms) > 1 else parts


@dataclass(frozen=True)
class Sum:
    """A formula with its names filled in."""

    rolled: tuple[Node, ...]
    terms: tuple[Term, ...]
    """The part that takes no dice. Zeros are left out."""

    @cached_property
    def fixed(self) -> int:
        return sum(n for _label, n in self.terms)

    @cached_property
    def span(self) -> tuple[int, int]:
        """No total lies outside it."""
        spans = [span_of(node) for node in self.rolled]
        least, most = (floor(sum(span[end] for span in spans)) for end in (0, 1))
        return least + self.fixed, most + self.fixed

    @cached_property
    def ways(self) -> Ways:
        """Of the dice alone."""
        return _ways(self.rolled)

    @property
    def notation(self) -> str:
        """Such as `1d6+2`."""
        parts = [*map(Speller().write, self.rolled), *([f"{self.fixed}"] if self.fixed else [])]
        return "+".join(parts).replace("+-", "-") or "0"

    def throw(self, dice: Dice) -> Cast:
        """The dice alone."""
        plain: list[Die] = []
        terms: list[Term] = []
        for node in self.rolled:
            match node:
                case Pool(int(count), int(sides), "", mods) if mods is PLAIN:
                    plain += [Die(sides, face) for face in dice.roll(count, sides)] if count else ()
                case _:
                    result = Roller(dice).result(Job(node))
                    terms.append((_("from {dice}", dice=working(result)), result.total))
        return Cast(tuple(plain), tuple(terms), bool(plain or terms))

    def roll(self, dice: Dice) -> Cast:
        cast = self.throw(dice)
        return Cast(cast.dice, cast.terms + self.terms, cast.thrown)


class Formula:
    def __init__(self, text: str, known: Mapping[str, Named], rolls: Rolls = "never") -> None:
        """Raises a `RuleError` for whatever could go wrong later."""
        self.text, self._known = _spelt(text, known), known
        self.names: list[str] = []
        """Those that it uses."""
        self._tree = self._parse()
        has_dice = any(self._name_at(pool) is None for pool in pools(self._tree))
        if has_dice and rolls == "never":
            raise RuleError(_("This one is a number, so it takes no dice."))
        span_of(self._tree, self._span_at)
        if has_dice and rolls == "with odds":
            self._require_quick_odds()

    def given(self, value_of: Callable[[str], int]) -> Sum:
        return _sum(self, tuple(map(value_of, self.names)))

    def _parse(self) -> Node:
        try:
            request = parse(_DIVISOR.sub(r"//(\1)", self.text), names=self._stand_in)
        except UnknownNameError as error:
            word = NAME.match(error.text, error.position or 0)
            raise self._unknown(word[0] if word else error.text) from None
        except NotationError as error:
            # The usual card would offer to roll another spelling.
            raise RuleError(error.message) from None
        job = request.jobs[0]
        if label := request.label or job.label:
            strange = [word for word in NAME.findall(label) if word not in self._known]
            if strange and strange[0] != "d":
                raise self._unknown(strange[0])
        if label or len(request.jobs) > 1 or job.times > 1 or isinstance(job.node, Check):
            raise RuleError(
                _(
                    "A formula is one sum, with a sign between its parts. "
                    "A name that counts or sizes dice goes in brackets: (name)d6."
                )
            )
        return job.node

    def _stand_in(self, word: str) -> str | None:
        """The parser folds numbers, so each name is held by an empty pool of its own size."""
        if word not in self._known:
            return None
        if word not in self.names:
            self.names.append(word)
        return f"0d{MAX_SIDES - self.names.index(word)}"

    def _name_at(self, node: Node) -> str | None:
        match node:
            case Pool(0, int(sides)) if MAX_SIDES - sides < len(self.names):
                return self.names[MAX_SIDES - sides]
        return None

    def _span_at(self, node: Node) -> Span | None:
        name = self._name_at(node)
        return self._known[name][:2] if name else None

    def _unknown(self, word: str) -> RuleError:
        names = list(self._known)
        near = get_close_matches(word, names, n=1, cutoff=0.7)
        return RuleError(
            spaced(
                _("{word} is no name that this formula knows.", word=quoted(word)),
                _("Did you mean {name}?", name=code(near[0])) if near else "",
                _("It knows {names}.", names=abridged([*map(code, names)], 60)),
            )
        )

    def _require_quick_odds(self) -> None:
        def largest(node: Node) -> Node | None:
            if span := self._span_at(node):
                return _number(floor(span[1]))
            if isinstance(node, Pool):
                count, sides = (
                    part if isinstance(part, int) else floor(span_of(part, self._span_at)[1])
                    for part in (node.count, node.sides)
                )
                return replace(node, count=max(count, 0), sides=sides)
            return None

        whole = rebuilt(self._tree, largest)
        rolled = tuple(part for part in _addends(whole) if pools(part))
        try:
            _exactly((whole,) if any(map(may_be_fraction, rolled)) else rolled, _ODDS_BUDGET)
        except OutOfReachError:
            raise RuleError(
                _("The buttons could not work out those odds in time. Use fewer or plainer dice.")
            ) from None

    def filled_in(self, values: tuple[int, ...]) -> Sum:
        numbers = {
            name: min(max(value, self._known[name].least), self._known[name].most)
            for name, value in zip(self.names, values, strict=True)
        }

        def bind(node: Node) -> Node | None:
            if name := self._name_at(node):
                return _number(numbers[name])
            if not isinstance(node, Pool):
                return None
            count, sides = (
                part if isinstance(part, int) else floor(constant(rebuilt(part, bind)))
                for part in (node.count, node.sides)
            )
            return replace(node, count=max(count, 0), sides=sides)

        parts = [(part, rebuilt(part, bind)) for part in _addends(self._tree)]
        rolled = tuple(bound for _part, bound in parts if pools(bound))
        if any(map(may_be_fraction, rolled)):
            return Sum((rebuilt(self._tree, bind),), ())
        exact = [(self._label(part), constant(bound)) for part, bound in parts if not pools(bound)]
        if any(value.denominator != 1 for _label, value in exact[1:]):  # only the total rounds
            exact = [("", sum(value for _label, value in exact))]
        return Sum(rolled, tuple((label, floor(n)) for label, n in exact if floor(n)))

    def _label(self, part: Node) -> Text:
        match [name for pool in pools(part) if (name := self._name_at(pool))]:
            case [name]:
                return self._known[name].label or name
        return ""


def _spelt(text: str, known: Mapping[str, Named]) -> str:
    """People type `MSR die` as the sheet prints it."""
    text = fold(text).strip("`")
    for name in sorted((name for name in known if "_" in name), key=len, reverse=True):
        text = re.sub(rf"\b{name.replace('_', ' ')}\b", name, text)
    if len(text) > MAX_LENGTH:
        raise RuleError(_("A formula can be {most} characters long.", most=MAX_LENGTH))
    return text


def _number(value: int) -> Number:
    return Number(value, f"{value}" if value >= 0 else f"({value})")


def _addends(node: Node) -> list[Node]:
    if not (isinstance(node, Chain) and node.rest[0][0] in "+-"):
        return [node]
    return [node.first, *(one if op == "+" else Function("-", (one,)) for op, one in node.rest)]


_sum = lru_cache(maxsize=4096)(Formula.filled_in)


def _summed(parts: tuple[Node, ...]) -> Node:
    return Chain(_number(0), tuple(("+", part) for part in parts))


def _exactly(parts: tuple[Node, ...], budget: float) -> Ways:
    exact = Exact()
    exact.calc.spend(BUDGET - budget)
    return tuple((int(total), ways) for total, ways in exact.totals(_summed(parts)).items())


@lru_cache(maxsize=256)
def _ways(rolled: tuple[Node, ...]) -> Ways:
    """Sampled only if some value costs far more than the largest, which were tried."""
    try:
        return _exactly(rolled, 10 * _ODDS_BUDGET)
    except OutOfReachError:
        node, dice = _summed(rolled), Dice(b"odds", budget=float("inf"))
        return tuple(Counter(floor(Roller(dice).value(node)) for _n in range(_SAMPLES)).items())
