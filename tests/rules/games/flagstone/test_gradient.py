from fractions import Fraction
from itertools import product

import pytest

from rules.games.flagstone.gradient import chance_to_prevent, odds
from rules.games.flagstone.ranks import Rank


def by_the_book(face, margin, potency, gradient):
    """Counts off the steps one at a time."""
    if margin < 0 and not gradient:
        return 0
    while gradient and margin >= 4:
        potency, margin = potency + 1, margin - 4
    while gradient and margin <= -2:
        potency, margin = potency - 1, margin + 2
    return potency + (face == 20)


@pytest.mark.parametrize("gradient", [True, False])
@pytest.mark.parametrize("against", [(), (20, 6)])
@pytest.mark.parametrize(("edge", "potency", "winded"), [(-12, 1, 0), (3, 3, 0), (-4, 2, 3)])
def test_odds_agree_with_throwing_every_face(edge, potency, winded, against, gradient):
    throws = list(product(*(range(1, sides + 1) for sides in (20, *against))))
    margins = [(face, face + edge - sum(rest)) for face, *rest in throws]
    effective = [m for face, m in margins if by_the_book(face, m, potency - winded, gradient) > 0]
    found = odds(edge, against, Rank(potency), winded, gradient)
    assert found.takes_effect == Fraction(len(effective), len(throws))
    assert found.passes == Fraction(sum(m >= 0 for m in effective), len(throws))


def test_prevention_loses_ties():
    assert [chance_to_prevent(edge) for edge in (-19, 0, 20)] == [0, Fraction(190, 400), 1]
