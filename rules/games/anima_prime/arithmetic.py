"""Successes, wounds, kept dice and their odds."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import comb

from rules.message import _
from rules.state.house_rules import HouseRule

WOUNDS = HouseRule(
    "wounds",
    _("A wound for each multiple of defense that the successes reach, or that they beat"),
    "reach",
    ("reach", "beat"),
    meanings={
        "reach": _("4 successes against defense 2 deal 2 wounds"),
        "beat": _("4 successes against defense 2 deal 1 wound"),
    },
    foremost=True,
)
BREATH = HouseRule("breath", _("Action dice regained by catching your breath"), "2", range(1, 11))

SUCCESS = 3
CHARGE = 6
MOST_KEPT = 5
AWESOME = 5
"""The successes in one maneuver that earn an Awesome Token."""


def succeeds(face: int) -> bool:
    return face >= SUCCESS


def successes(faces: Iterable[int]) -> int:
    return sum(map(succeeds, faces))


def wounds_dealt(hits: int, defense: int, reading: str) -> int:
    if hits <= defense:
        return 0
    return (hits if reading == "reach" else hits - 1) // defense


@cache
def chance(dice: int, needed: int) -> Fraction:
    """Of at least `needed` successes."""
    ways = sum(comb(dice, hits) * 2**hits for hits in range(max(needed, 0), dice + 1))
    return Fraction(ways, 3**dice)


def ways_to_keep(faces: Iterable[int]) -> list[tuple[int, int]]:
    """Each (strike, charge) that keeps as many of a maneuver's dice as it may; fewest 6s first."""
    good = list(filter(succeeds, faces))
    sixes, kept = good.count(CHARGE), min(len(good), MOST_KEPT)
    fewest = max(0, kept - (len(good) - sixes))
    return [(kept - charge, charge) for charge in range(fewest, min(sixes, kept) + 1)]


def usual_keep(faces: Iterable[int], room: int) -> tuple[int, int]:
    """6s first while the Charge Pool has room, then strike dice."""
    ways = ways_to_keep(faces)
    return next((way for way in reversed(ways) if way[1] <= room), ways[0])
