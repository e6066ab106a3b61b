"""Action dice against Pressure: reading a throw, and its exact odds."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb

from rules.dice.source import Dice
from rules.frozen import frozen
from rules.state.fate import Outcome, level_of

MAX_DICE = 12
"""The most d8s, or Pressure dice, that can be typed."""
LOST_FROM = 6
"""A die leaves a pool on this face or higher."""
CUT_ON = 6


@frozen
class Throw:
    faces: tuple[int, ...]
    pressure: tuple[int, ...] = ()
    lower: bool = False
    """With no dice at all, two are rolled and the lower is read."""

    @property
    def read(self) -> int:
        return min(self.faces) if self.lower else max(self.faces)

    @property
    def level(self) -> int:
        """Before Pressure."""
        return level_of([self.read] if self.lower else self.faces)

    @property
    def cuts(self) -> int:
        return self.pressure.count(CUT_ON)

    @property
    def outcome(self) -> Outcome:
        return Outcome.at(self.level - self.cuts)

    @property
    def surplus(self) -> int:
        """The 6s that had nothing left to cut."""
        return max(0, self.cuts - self.level)

    @property
    def succeeded(self) -> bool:
        return self.outcome >= Outcome.MIXED


def throw(dice: Dice, count: int, pressure: int = 0) -> Throw:
    faces = dice.roll(count or 2, 8)
    return Throw(tuple(faces), tuple(dice.roll(pressure, 6) if pressure else ()), not count)


def lost(faces: tuple[int, ...]) -> int:
    return sum(face >= LOST_FROM for face in faces)


@lru_cache(maxsize=1024)
def odds(count: int, pressure: int = 0) -> Mapping[Outcome, Fraction]:
    """Best outcome first."""
    ways = dict.fromkeys(reversed(Outcome), 0)
    for level, throws in enumerate(_ways_by_level(count)):
        for cuts in range(pressure + 1):
            ways[Outcome.at(level - cuts)] += throws * comb(pressure, cuts) * 5 ** (pressure - cuts)
    total = sum(ways.values())
    return {outcome: Fraction(n, total) for outcome, n in ways.items()}


def success(count: int, pressure: int = 0) -> Fraction:
    chances = odds(count, pressure)
    return 1 - chances[Outcome.GRIM] - chances[Outcome.DISASTROUS]


def chance_to_empty(pool: int) -> Fraction:
    return Fraction(9 - LOST_FROM, 8) ** pool


def _ways_by_level(count: int) -> list[int]:
    if count == 0:
        return [8**2 - 7**2, 7**2 - 3**2, 3**2 - 1, 1]
    with_eights = [comb(count, n) * 7 ** (count - n) for n in range(1, count + 1)]
    return [1, 5**count - 1, 7**count - 5**count, *with_eights]
