"""The check: one d20 against a goal, where low is good."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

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


_PASSES = (Outcome.PERFECT, Outcome.SUCCESS)


class Verdict(NamedTuple):
    outcome: Outcome
    earned: int
    points: int
    """What is left of them once the task has had those that it needs."""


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
    def earned(self) -> int:
        return self._verdict.earned

    @property
    def points(self) -> int:
        return self._verdict.points

    @property
    def outcome(self) -> Outcome:
        return self._verdict.outcome

    @property
    def passed(self) -> bool:
        return self._verdict.outcome in _PASSES

    @property
    def _verdict(self) -> Verdict:
        return _judged(self.goal, self.die, self.shift, self.needs)

    def strained(self, by: int) -> "Roll":
        return self.evolve(shift=self.shift - max(by, 0))


@lru_cache(maxsize=1024)
def _judged(goal: int, die: int, shift: int, needs: int) -> Verdict:
    outcome, earned = Outcome.FAILURE, 0
    if die == 1:
        outcome, earned = Outcome.PERFECT, 2 * (max(goal, 0) // PER_POINT)
    elif die == 20:
        outcome = Outcome.BOTCH
    elif (result := die + shift) <= min(goal, HIGHEST_SUCCESS):
        earned = (goal - result) // PER_POINT
        outcome = Outcome.SUCCESS if earned >= needs else Outcome.FAILURE
    return Verdict(outcome, earned, max(earned - needs, 0))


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
