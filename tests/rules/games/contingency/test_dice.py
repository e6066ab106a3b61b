from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.games.contingency.dice import Throw, chance_to_empty, lost, odds, success
from rules.state.fate import Outcome


@pytest.mark.parametrize(
    ("throw", "result"),
    [
        (Throw((8, 8, 2)), Outcome.CRITICAL),
        (Throw((8, 7, 7)), Outcome.CLEAN),
        (Throw((6, 1, 1)), Outcome.MIXED),
        (Throw((5, 5, 5)), Outcome.GRIM),
        (Throw((2, 1, 1)), Outcome.GRIM),
        (Throw((1, 1, 1)), Outcome.DISASTROUS),
        (Throw((8, 8), lower=True), Outcome.CLEAN),
        (Throw((8, 1), lower=True), Outcome.DISASTROUS),
        (Throw((8, 8, 8), (6,)), Outcome.CRITICAL),
        (Throw((8, 8, 8), (6, 6)), Outcome.CLEAN),
        (Throw((8, 8, 8), (6, 6, 6)), Outcome.MIXED),
        (Throw((8, 8, 3), (6,)), Outcome.CLEAN),
        (Throw((8, 4), (6, 5)), Outcome.MIXED),
        (Throw((4, 2), (6,)), Outcome.DISASTROUS),
        (Throw((1,), (6,)), Outcome.DISASTROUS),
        (Throw((7, 3), (5, 5)), Outcome.MIXED),
    ],
)
def test_the_highest_die_decides_and_each_six_cuts(throw, result):
    assert throw.outcome is result


def test_only_sixes_past_disastrous_are_surplus():
    assert [Throw((4,), (6,) * sixes).surplus for sixes in range(4)] == [0, 0, 1, 2]


@pytest.mark.parametrize(
    ("dice", "pressure", "total", "ways"),
    [
        (0, 0, 64, [0, 1, 8, 40, 15]),
        (1, 0, 8, [0, 1, 2, 4, 1]),
        (2, 0, 64, [1, 14, 24, 24, 1]),
        (3, 0, 512, [22, 147, 218, 124, 1]),
        (4, 0, 4096, [323, 1372, 1776, 624, 1]),
        (3, 1, 3072, [111, 756, 1237, 838, 130]),
    ],
)
def test_odds_from_critical_down(dice, pressure, total, ways):
    assert [chance * total for chance in odds(dice, pressure).values()] == ways


@pytest.mark.parametrize(("dice", "pressure"), list(product(range(4), range(3))))
def test_odds_match_reading_every_throw(dice, pressure):
    d8s, d6s = product(range(1, 9), repeat=dice or 2), product(range(1, 7), repeat=pressure)
    seen = Counter(Throw(faces, sixes, not dice).outcome for faces, sixes in product(d8s, d6s))
    assert odds(dice, pressure) == {o: Fraction(seen[o], seen.total()) for o in Outcome}


def test_the_chances_of_fate_and_of_harm():
    assert success(3) == Fraction(387, 512)
    assert success(0) == Fraction(9, 64)
    emptied = sum(lost(faces) == 3 for faces in product(range(1, 9), repeat=3))
    assert chance_to_empty(3) == Fraction(emptied, 512)
