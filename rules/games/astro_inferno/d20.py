"""The check: one d20 against a goal, where low is good."""

from fractions import Fraction
from functools import lru_cache

from pydantic import Field

from rules.message import LabelledEnum, _
from rules.model import Model

HIGHEST_SUCCESS = 16
PER_POINT = 5
FACES = range(1, 21)


class Outcome(LabelledEnum):
    PERFECT = "perfect", _("perfect")
    SUCCESS = "success", _("success")
    FAILURE = "failure", _("failure")
    BOTCH = "botch", _("botch")


class Roll(Model):
    goal: int
    die: int = Field(ge=1, le=20)
    shift: int = 0
    """Added to the die. It never makes or unmakes a perfect or a botch."""
    needs: int = 0
    """The [+] that a hard task uses up. A success with fewer is a failure."""

    @property
    def natural(self) -> bool:
        return self.die in (1, 20)

    @property
    def result(self) -> int:
        return self.die if self.natural else self.die + self.shift

    @property
    def within_goal(self) -> bool:
        return self.result <= min(self.goal, HIGHEST_SUCCESS)

    @property
    def earned(self) -> int:
        if self.die == 1:
            return 2 * (max(self.goal, 0) // PER_POINT)
        return (self.goal - self.result) // PER_POINT if self.within_goal else 0

    @property
    def points(self) -> int:
        return max(self.earned - self.needs, 0)

    @property
    def outcome(self) -> Outcome:
        if self.natural:
            return Outcome.PERFECT if self.die == 1 else Outcome.BOTCH
        enough = self.within_goal and self.earned >= self.needs
        return Outcome.SUCCESS if enough else Outcome.FAILURE

    @property
    def passed(self) -> bool:
        return self.outcome in (Outcome.PERFECT, Outcome.SUCCESS)

    def strained(self, by: int) -> "Roll":
        return self.evolve(shift=self.shift - max(by, 0))


@lru_cache(maxsize=1024)
def helpful_strain(roll: Roll, reliefs: tuple[tuple[int, int], ...], fixed: int) -> Fraction:
    """The share of `reliefs`, each a total and its ways, that make a success or earn a [+]."""
    now = roll.passed, roll.points
    strained = ((roll.strained(total + fixed), ways) for total, ways in reliefs)
    good = sum(ways for better, ways in strained if (better.passed, better.points) > now)
    return Fraction(good, sum(ways for _total, ways in reliefs))


@lru_cache(maxsize=512)
def chance(goal: int) -> Fraction:
    """Of a perfect or a success."""
    return Fraction(sum(Roll(goal=goal, die=die).passed for die in FACES), len(FACES))
