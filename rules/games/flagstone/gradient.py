"""What a CR comes to: the Gradient Effect or pass/fail, and the exact odds of it."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.games.flagstone.ranks import Rank

D20 = range(1, 21)
PER_RANK = 5
PER_CIRCUMSTANCE = 2

Shown = tuple[int, ...]
"""The numbers that a button was drawn with, which must still hold when it is pressed."""


def unopposed_target(difficulty: Rank, circumstances: int) -> int:
    return PER_RANK * difficulty + PER_CIRCUMSTANCE * circumstances


@dataclass(frozen=True, slots=True)
class Outcome:
    potency: Rank
    margin: int | None
    """None when nothing stood in the way."""
    natural: bool = False
    winded: int = 0
    gradient: bool = True

    @property
    def missed(self) -> bool:
        return self.margin is not None and self.margin < 0

    @property
    def shift(self) -> int:
        if self.margin is None or not self.gradient:
            return 0
        return self.margin // 4 if self.margin >= 0 else -(-self.margin // 2)

    @property
    def uncapped(self) -> int:
        return self.potency - self.winded + self.shift + self.natural

    @property
    def final(self) -> Rank | None:
        """None is a complete failure."""
        if self.uncapped < Rank.E or (self.missed and not self.gradient):
            return None
        return Rank(min(self.uncapped, Rank.S))


@dataclass(frozen=True, slots=True)
class Odds:
    takes_effect: Fraction
    passes: Fraction
    """It takes effect and reaches the target, so the margin costs it no Potency."""

    @property
    def percents(self) -> tuple[int, int]:
        return round(100 * self.takes_effect), round(100 * self.passes)


@lru_cache(maxsize=4096)
def odds(edge: int, against: tuple[int, ...], potency: Rank, winded: int, gradient: bool) -> Odds:
    """For d20 + `edge` against the sum of dice with these sides."""
    sums = _sums(against)
    effect = passes = 0
    for face in D20:
        for opposed, ways in sums.items():
            outcome = Outcome(potency, face + edge - opposed, face == 20, winded, gradient)
            if outcome.final:
                effect += ways
                passes += 0 if outcome.missed else ways
    throws = len(D20) * sums.total()
    return Odds(Fraction(effect, throws), Fraction(passes, throws))


def chance_to_prevent(edge: int) -> Fraction:
    """That d20 + `edge` comes out above another d20."""
    return Fraction(sum(mine + edge > theirs for mine in D20 for theirs in D20), len(D20) ** 2)


@lru_cache
def _sums(dice: tuple[int, ...]) -> Counter[int]:
    if not dice:
        return Counter([0])
    sums: Counter[int] = Counter()
    for rest, ways in _sums(dice[1:]).items():
        sums.update({rest + face: ways for face in range(1, dice[0] + 1)})
    return sums
