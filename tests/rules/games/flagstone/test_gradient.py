from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.games.flagstone.gradient import Grading, chance_to_prevent, odds
from rules.games.flagstone.ranks import Rank


def by_the_book(face, margin, potency, grading):
    """Counts off the steps one at a time."""
    gradient, twenty, one, strict = grading
    if margin < 0 and not gradient:
        return 0
    while gradient and margin >= 4:
        potency, margin = potency + 1, margin - 4
    while gradient and margin <= (-1 if strict else -2):
        potency, margin = potency - 1, margin + 2
    return potency + twenty * (face == 20) - one * (face == 1)


@pytest.mark.parametrize("grading", [(True, 1, 0, False), (False, 1, 0, False), (True, 5, 6, True)])
@pytest.mark.parametrize("against", [(), (20, 6)])
@pytest.mark.parametrize(
    ("edge", "potency", "winded"), [(-12, 1, 0), (3, 3, 0), (-4, 2, 3), (40, 1, 6), (-9, 6, 0)]
)
def test_odds_agree_with_throwing_every_face(edge, potency, winded, against, grading):
    throws = list(product(*(range(1, sides + 1) for sides in (20, *against))))
    margins = [(face, face + edge - sum(rest)) for face, *rest in throws]
    effective = [m for face, m in margins if by_the_book(face, m, potency - winded, grading) > 0]
    ways = tuple(Counter(sum(rest) for face, *rest in throws if face == 1).items())
    found = odds(edge, ways, Rank(potency), winded, Grading(*grading))
    assert found.takes_effect == Fraction(len(effective), len(throws))
    assert found.passes == Fraction(sum(m >= 0 for m in effective), len(throws))


def test_prevention_loses_ties():
    d20 = tuple((face, 1) for face in range(1, 21))
    assert [chance_to_prevent(edge, d20) for edge in (-19, 0, 20)] == [0, Fraction(190, 400), 1]
