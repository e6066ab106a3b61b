"""What was rolled."""

from collections.abc import Mapping, Sequence, Set
from copy import copy
from dataclasses import dataclass
from operator import attrgetter
from types import MappingProxyType

from rules.dice.request import Request
from rules.dice.tree import Faces, Job, Modifiers, Value
from rules.message import Sides, Thrown

_NO_PLACES: Set[int] = frozenset()
_NO_FACES: Mapping[int, Sequence[int]] = MappingProxyType({})
_CRITICALS, _FUMBLES = attrgetter("criticals"), attrgetter("fumbles")


class Throw:
    """The dice of one pool, or the totals of one group, as they fell. Marks are by position.

    Once it is added up, many rolls may share it, so only a copy is changed.
    """

    __slots__ = (
        "criticals",
        "dropped",
        "exploded",
        "fumbles",
        "imploded",
        "mods",
        "replaced",
        "shown",
        "sides",
        "total",
        "values",
    )

    def __init__(self, values: Sequence[Value], mods: Modifiers, sides: Sides = 0) -> None:
        self.values = values
        self.mods = mods
        self.sides = sides
        self.dropped = self.exploded = _NO_PLACES
        self.criticals = self.fumbles = _NO_PLACES
        """Of the kept dice."""
        self.imploded: Sequence[int] = ()
        """Faces that are taken from the total. They are no part of the pool."""
        self.replaced = _NO_FACES
        """The faces that each die showed before it was rerolled or clamped."""
        self.total: Value = 0
        self.shown: Thrown | None = None
        """Kept by whoever first shows it whole."""

    @property
    def kept(self) -> list[int]:
        return [place for place in range(len(self.values)) if place not in self.dropped]

    def add_up(self) -> None:
        mods = self.mods
        values = list(map(mods.worth, self.values)) if mods.success else self.values
        total = sum(values)
        if self.dropped:
            for place in self.dropped:
                total -= values[place]
        if mods.cancel:
            total += min(self.showing(mods.cancel), self.showing(mods.failure))
        self.total = total - sum(self.imploded) if self.imploded else total

    def without(self, places: Set[int]) -> "Throw":
        """A copy with these dice dropped too."""
        other = self.unmarked()
        other.dropped = self.dropped | places
        other.criticals, other.fumbles = self.criticals - places, self.fumbles - places
        other.add_up()
        return other

    def unmarked(self) -> "Throw":
        """A copy with no criticals or fumbles."""
        other = copy(self)
        other.criticals = other.fumbles = _NO_PLACES
        other.shown = None
        return other

    def showing(self, faces: Faces | None) -> int:
        """How many kept dice show these faces."""
        return sum(self.values[place] in faces for place in self.kept) if faces else 0


@dataclass(slots=True)
class Verdict:
    """How a test of the total came out."""

    success: bool
    target: int
    margin: int
    """How far the total is on the good side of the target; negative on the bad side."""


@dataclass(slots=True)
class Result:
    """One total, and how it came about."""

    job: Job
    total: int
    exact: Value
    """The total before it was rounded down."""
    verdict: Verdict | None
    throws: list[Throw]
    drawn: int
    """How many faces it took, rerolls and all."""

    @property
    def critical(self) -> bool:
        """A kept die is a natural 20 on a lone d20, or in the range given with `crit`."""
        return any(map(_CRITICALS, self.throws))

    @property
    def fumble(self) -> bool:
        return any(map(_FUMBLES, self.throws))

    @property
    def botches(self) -> int:
        return sum(throw.showing(throw.mods.botch) for throw in self.throws)


@dataclass(slots=True)
class Rolled:
    request: Request
    results: list[Result]

    @property
    def totals(self) -> list[int]:
        return [result.total for result in self.results]
