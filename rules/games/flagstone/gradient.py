"""What a CR comes to: the Gradient Effect or pass/fail, and the exact odds of it."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import inf
from typing import NamedTuple

from rules.dice.formula import Ways
from rules.frozen import frozen
from rules.games.flagstone.house_rules import GRADIENT, NATURAL_1, NATURAL_20, NEAR_MISS
from rules.games.flagstone.ranks import Rank
from rules.state.formula_rules import Rules, setting

D20 = range(1, 21)
PER_RANK = 5
PER_CIRCUMSTANCE = 2
NO_DICE: Ways = ((0, 1),)
_MARGINS = range(-30, 60)  # past these, no Potency takes effect or fails

Shown = tuple[int, ...]
"""The numbers that a button was drawn with, which must still hold when it is pressed."""


def unopposed_target(difficulty: Rank, circumstances: int) -> int:
    return PER_RANK * difficulty + PER_CIRCUMSTANCE * circumstances


@frozen
class Outcome:
    potency: Rank
    margin: int | None
    """None when nothing stood in the way."""
    natural: int = 0
    """The ranks that a natural 20 gained, or a natural 1 lost."""
    winded: int = 0
    gradient: bool = True
    strict: bool = False
    """An odd point short costs a rank too."""

    @property
    def missed(self) -> bool:
        return self.margin is not None and self.margin < 0

    @property
    def shift(self) -> int:
        if self.margin is None or not self.gradient:
            return 0
        return self.margin // 4 if self.margin >= 0 else -((self.strict - self.margin) // 2)

    @property
    def uncapped(self) -> int:
        return self.potency - self.winded + self.shift + self.natural

    @property
    def final(self) -> Rank | None:
        """None is a complete failure."""
        if self.uncapped < Rank.E or (self.missed and not self.gradient):
            return None
        return Rank(min(self.uncapped, Rank.S))


class Grading(NamedTuple):
    """How a table reads a CR."""

    gradient: bool
    natural_20: int
    natural_1: int
    strict: bool

    @classmethod
    def under(cls, rules: Rules) -> "Grading":
        return cls(
            setting(rules, GRADIENT) == "on",
            int(setting(rules, NATURAL_20)),
            int(setting(rules, NATURAL_1)),
            setting(rules, NEAR_MISS) == "costs",
        )

    def outcome(self, potency: Rank, margin: int | None, face: int, winded: int) -> Outcome:
        natural = self.natural_20 if face == 20 else -self.natural_1 if face == 1 else 0
        return Outcome(potency, margin, natural, winded, self.gradient, self.strict)


@frozen
class Odds:
    takes_effect: Fraction
    passes: Fraction
    """It takes effect and reaches the target, so the margin costs it no Potency."""
    percents: tuple[int, int]


@lru_cache(maxsize=4096)
def odds(edge: int, against: Ways, potency: Rank, winded: int, grading: Grading) -> Odds:
    """For d20 + `edge` against a roll."""
    totals, ways = zip(*sorted(against), strict=True)
    at_most = [0, *accumulate(ways)]
    effect = passes = 0
    for face in D20:
        least = _least_margin(potency, face, winded, grading)
        effect += at_most[bisect_right(totals, face + edge - least)]
        passes += at_most[bisect_right(totals, face + edge - max(least, 0))]
    throws = len(D20) * at_most[-1]
    works, wins = Fraction(effect, throws), Fraction(passes, throws)
    return Odds(works, wins, (round(100 * works), round(100 * wins)))


def chance_to_prevent(edge: int, roll: Ways) -> Fraction:
    """That a roll + `edge` comes out above a d20."""
    wins = sum(ways * bisect_left(D20, total + edge) for total, ways in roll)
    return Fraction(wins, len(D20) * sum(ways for _total, ways in roll))


def _least_margin(potency: Rank, face: int, winded: int, grading: Grading) -> float:
    """That still takes effect."""
    place = bisect_left(
        _MARGINS, True, key=lambda m: bool(grading.outcome(potency, m, face, winded).final)
    )
    return _MARGINS[place] if place < len(_MARGINS) else inf
