"""What notation means, with every dialect's spelling left behind."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, Literal, TypeAlias, TypeVar

from rules.dice.limits import MAX_SIDES, MAX_VALUE
from rules.frozen import frozen

if TYPE_CHECKING:
    from rules.dice.bands import Bands

Value: TypeAlias = int | Fraction
Ranks = TypeVar("Ranks", range, list[int])

SPECIAL_DICE = {"F": (-1, 0, 1), "F.1": (-1, 0, 0, 0, 0, 1), "c": (0, 1)}
"""What each side of a Fate die or a coin is worth."""

DIGIT_DICE = (66, 666)
"""Not sides: a d6 for each digit."""

_OPERAND = operator.itemgetter(1)
_TESTS: dict[str, Callable[[Value, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
    "even": lambda face, _: face % 2 == 0,
    "odd": lambda face, _: face % 2 == 1,
}


@frozen
class Faces:
    """The faces that a modifier applies to."""

    op: Literal["=", "<>", ">=", "<=", ">", "<", "even", "odd"]
    """Strict only for totals that can be fractions."""
    number: int = 0

    def __contains__(self, face: Value) -> bool:
        return _TESTS[self.op](face, self.number)

    def among(self, faces: Sequence[Value], places: Iterable[int]) -> list[int]:
        """Those of the places whose faces match: as `in`, but with no Python call for each die."""
        test, number = _TESTS[self.op], self.number
        found = []
        for place in places:
            if test(faces[place], number):
                found.append(place)
        return found


@lru_cache(maxsize=256)
def faces_of(sign: str, number: int, fractions: bool = False) -> Faces:
    match sign:
        case ">":
            return Faces(">", number) if fractions else Faces(">=", number + 1)
        case "<":
            return Faces("<", number) if fractions else Faces("<=", number - 1)
        case ">=" | "<=" | "<>":
            return Faces(sign, number)
    return Faces("=", number)


@lru_cache(maxsize=1024)
def matching(conditions: tuple[Faces, ...], low: int, high: int) -> int:
    """How many faces from low to high meet any of these comparisons."""
    starts = {faces.number + step for faces in conditions for step in (0, 1)}
    count, end = 0, high + 1
    for start in sorted({low, *starts}, reverse=True):  # each run of faces matches or does not
        if low <= start <= high:
            count += (end - start) * any(start in faces for faces in conditions)
            end = start
    return count


@frozen
class Explode:
    faces: Faces | None = None  # None is the top face
    compound: bool = False
    penetrate: bool = False
    once: bool = False
    cap: int | None = None  # extra dice in the whole pool


@frozen
class Unique:
    faces: Faces | None = None
    once: bool = False


@frozen
class ByRank:
    """Keep or drop the highest, lowest or middle few."""

    keep: bool
    end: Literal["h", "l", "m"]
    count: int

    def survivors(self, ranks: Ranks) -> Ranks:
        """Which of these places, lowest first, are left."""
        spare = len(ranks) - self.count
        if spare <= 0:
            return ranks if self.keep else ranks[:0]
        if self.end == "h":
            return ranks[spare:] if self.keep else ranks[:spare]
        if self.end == "l":
            return ranks[: self.count] if self.keep else ranks[self.count :]
        return ranks[spare // 2 :][: self.count]  # the middle is only ever kept


@frozen
class ByFace:
    keep: bool
    faces: Faces


@dataclass(frozen=True, slots=True)
class Modifiers:
    """What happens to a pool, in the order that it happens."""

    reroll: tuple[Faces, ...] = ()
    reroll_once: bool = False
    reroll_rank: ByRank | None = None  # the dice that it would keep are rerolled once
    unique: Unique | None = None
    edge: int = 0  # extra dice; as many of the lowest, or if negative the highest, are dropped
    explode: Explode | None = None
    implode: Faces | None = None
    minimum: int | None = None
    maximum: int | None = None
    select: tuple[ByRank | ByFace, ...] = ()
    success: Faces | None = None
    double: Faces | None = None
    failure: Faces | None = None
    cancel: Faces | None = None  # each of these cancels a failure
    botch: Faces | None = None
    crit: Faces | None = None
    fumble: Faces | None = None
    sort: Literal["", "s", "sd"] = ""
    changes_faces: bool = field(init=False, repr=False, compare=False)
    _hash: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        redraws = self.reroll or self.reroll_rank or self.unique or self.explode or self.implode
        clamps = self.minimum is not None or self.maximum is not None
        object.__setattr__(self, "changes_faces", bool(redraws) or clamps)
        object.__setattr__(self, "_hash", hash(_MODIFIERS(self)))

    def __hash__(self) -> int:
        return self._hash

    @property
    def edge_drop(self) -> ByRank:
        return ByRank(keep=False, end="l" if self.edge > 0 else "h", count=abs(self.edge))

    def clamp(self, face: int) -> int:
        if self.minimum is not None and face < self.minimum:
            return self.minimum
        return face if self.maximum is None else min(face, self.maximum)

    def worth(self, face: Value) -> Value:
        """What a kept die adds: its face, or its successes less its failure."""
        if self.success is None:
            return face
        doubled = self.double is not None and face in self.double
        failed = self.failure is not None and face in self.failure
        return (2 if doubled else face in self.success) - failed


_MODIFIERS = operator.attrgetter(*(one.name for one in fields(Modifiers) if one.init))
PLAIN = Modifiers()


@frozen
class Number:
    value: Value
    digits: str


@frozen
class Pool:
    """Some dice of one size. A count or size that is itself rolled is a node."""

    count: "int | Node"
    sides: "int | Node"
    special: str = ""  # a key of SPECIAL_DICE
    mods: Modifiers = PLAIN
    name: str = field(default="", init=False, repr=False, compare=False)
    """Kept by `Speller`, unless the count or size is rolled."""

    @property
    def faces(self) -> tuple[int, int]:
        """The lowest and highest face."""
        if self.special:
            return SPECIAL_DICE[self.special][0], SPECIAL_DICE[self.special][-1]
        return 1, self.sides if isinstance(self.sides, int) else MAX_SIDES

    @property
    def values(self) -> tuple[int, int]:
        """Bounds on one die once it has compounded and been clamped."""
        low, high = self.faces
        if explode := self.mods.explode:
            low, high = low - explode.penetrate, MAX_VALUE if explode.compound else high
        return self.mods.clamp(low), self.mods.clamp(high)

    @property
    def throws_per_die(self) -> float:
        """How many throws one die takes on average, counting endless rerolls and explosions."""
        return _throws_per_die(self.mods, *self.faces) if self.mods.changes_faces else 1

    def hardly_a_test(self, target: "Node") -> bool:
        """Whether the target is a face, and so far below the usual total as to seem per die."""
        low, high = self.faces
        if not (isinstance(self.count, int) and isinstance(target, Number)):
            return False
        if self.mods.select or self.mods.success or not low <= target.value <= high:
            return False
        spread = (self.count * ((high - low + 1) ** 2 - 1) / 12) ** 0.5
        return bool(self.count > 1 and self.count * (low + high) / 2 - target.value > 1.7 * spread)


@lru_cache(maxsize=64)
def _throws_per_die(mods: Modifiers, low: int, high: int) -> float:
    endless = () if mods.reroll_once else mods.reroll
    if (explode := mods.explode) and not explode.once and explode.cap is None:
        endless += (explode.faces or Faces("=", high),)
    final = high - low + 1 - matching(endless, low, high)
    return (high - low + 1) / final if final else inf


@frozen
class Group:
    """Totals to keep, drop or count; or, if merged, one sum whose dice are kept or dropped."""

    items: "tuple[Node, ...]"
    mods: Modifiers = PLAIN
    merged: bool = False


@frozen
class Chain:
    """Operations of equal precedence, from left to right."""

    first: "Node"
    rest: "tuple[tuple[str, Node], ...]"


@frozen
class Function:
    """A function. Brackets are the function "", and a minus sign is "-"."""

    name: str
    items: "tuple[Node, ...]"


@frozen
class Tagged:
    item: "Node"
    tag: str


@frozen
class Check:
    """A test of the total. Inside brackets it is worth 1 or 0."""

    item: "Node"
    op: str
    target: "Node"


Node: TypeAlias = Number | Pool | Group | Chain | Function | Tagged | Check


@frozen
class Layout:
    """A node as it is shown, with gaps for what the dice decide."""

    opening: str
    after_headline: str
    """The opening, with the dot that parts it from a total."""
    gaps: "list[Gap]"
    length: int
    """Of all its notation and, if it is a job's, the label."""


Gap: TypeAlias = tuple[int, Sequence[Layout], str]
"""The place of a throw in the result; its items, if it is a group's; and the notation after it."""


@frozen
class Job:
    """One roll of a request, perhaps repeated."""

    node: Node
    times: int = 1
    label: str = ""
    outcomes: "Bands | None" = None
    """A macro's names for its totals."""
    layout: Layout | None = field(default=None, init=False, repr=False, compare=False)
    """Kept by `layout_of`."""


def children(node: Node) -> Sequence[Node]:
    if type(node) is Chain:
        return (node.first, *map(_OPERAND, node.rest))
    if type(node) is Pool:
        return [part for part in (node.count, node.sides) if not isinstance(part, int)]
    if type(node) is Tagged:
        return (node.item,)
    if isinstance(node, (Function, Group)):
        return node.items
    return (node.item, node.target) if isinstance(node, Check) else ()


def size(node: Node) -> int:
    return 1 + sum(map(size, children(node)))


def pools(node: Node) -> list[Pool]:
    """Every pool, in the order in which they are rolled."""
    if type(node) is Pool and isinstance(node.count, int) and isinstance(node.sides, int):
        return [node]
    if type(node) is Chain:  # without a list of its children, as nearly every roll is one
        found = pools(node.first)
        for _op, item in node.rest:
            if type(item) is not Number:
                found += pools(item)
        return found
    found = []
    for child in children(node):
        found += pools(child)
    return [*found, node] if type(node) is Pool else found


def digit_dice(count: int, digits: int) -> Node:
    """A d66 or d666, written out."""
    die = Pool(count, 6)
    terms: list[Node] = [
        Chain(die, (("*", Number(10**place, f"{10**place}")),))
        for place in range(digits - 1, 0, -1)
    ]
    first, *rest = [*terms, die]
    return Function("", (Chain(first, tuple(("+", item) for item in rest)),))


def may_be_fraction(node: Node) -> bool:
    if isinstance(node, Number):
        return node.value.denominator != 1
    if isinstance(node, Chain) and any(op in ("/", "^") for op, _ in node.rest):
        return True
    if isinstance(node, Function) and node.name == "sqrt":
        return True
    return not isinstance(node, (Pool, Check)) and any(map(may_be_fraction, children(node)))


def counts_successes(node: Node) -> bool:
    if isinstance(node, Chain):
        return counts_successes(node.first) and all(
            op == "+" and counts_successes(item) for op, item in node.rest
        )
    if isinstance(node, (Pool, Group)):
        return node.mods.success is not None
    return isinstance(node, Tagged) and counts_successes(node.item)


def last_operand(node: Node) -> Node:
    """What a comparison written straight after this node would touch."""
    while isinstance(node, Chain | Tagged) or (isinstance(node, Function) and node.name == "-"):
        node = children(node)[-1]
    return node
