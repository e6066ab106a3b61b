from fractions import Fraction

import pytest

from rules.games.astro_inferno.d20 import Roll, chance


@pytest.mark.parametrize(
    ("goal", "die", "outcome", "points"),
    [
        (20, 15, "success", 1),
        (20, 8, "success", 2),
        (20, 5, "success", 3),
        (20, 1, "perfect", 8),
        (5, 1, "perfect", 2),
        (20, 16, "success", 0),
        (20, 17, "failure", 0),
        (20, 19, "failure", 0),
        (20, 20, "botch", 0),
        (12, 12, "success", 0),
        (12, 13, "failure", 0),
        (40, 1, "perfect", 16),
        (4, 1, "perfect", 0),
        (0, 1, "perfect", 0),
        (-7, 1, "perfect", 0),
        (0, 2, "failure", 0),
        (40, 10, "success", 6),
        (40, 17, "failure", 0),
        (40, 20, "botch", 0),
    ],
)
def test_a_check_is_graded(goal, die, outcome, points):
    roll = Roll(goal=goal, die=die)
    assert (roll.outcome, roll.points) == (outcome, points)


@pytest.mark.parametrize(
    ("die", "shift", "outcome", "points"),
    [
        (6, -5, "success", 3),
        (15, 5, "failure", 0),
        (19, -5, "success", 1),
        (2, -5, "success", 4),
        (1, 5, "perfect", 8),
        (20, -5, "botch", 0),
    ],
)
def test_a_shifted_die_never_makes_or_unmakes_a_natural(die, shift, outcome, points):
    roll = Roll(goal=20, die=die, shift=shift)
    assert (roll.outcome, roll.points) == (outcome, points)


@pytest.mark.parametrize(
    ("die", "outcome", "points"), [(5, "success", 1), (10, "success", 0), (11, "failure", 0)]
)
def test_a_hard_task_uses_up_points(die, outcome, points):
    roll = Roll(goal=20, die=die, needs=2)
    assert (roll.outcome, roll.points) == (outcome, points)


def test_the_odds_run_from_a_natural_one_to_sixteen_in_twenty():
    for goal in range(-10, 45):
        assert chance(goal) == Fraction(min(max(goal, 1), 16), 20)
