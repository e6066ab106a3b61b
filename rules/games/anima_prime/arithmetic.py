"""Successes, wounds, kept dice and their odds."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import comb

from rules.games.anima_prime.house_rules import TIES, WOUNDS
from rules.state.formula_rules import Rules, setting

SUCCESS = 3
CHARGE = 6
MOST_KEPT = 5
AWESOME = 5
"""The successes in one maneuver that earn an Awesome Token."""


def succeeds(face: int) -> bool:
    return face >= SUCCESS


def successes(faces: Iterable[int]) -> int:
    return sum(map(succeeds, faces))


def to_hit(defense: int, rules: Rules) -> int:
    return defense + (setting(rules, TIES) == "miss")


def wounds_dealt(hits: int, defense: int, rules: Rules) -> int:
    if hits < to_hit(defense, rules):
        return 0
    return max(1, WOUNDS.number(rules, successes=hits, defense=defense))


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
