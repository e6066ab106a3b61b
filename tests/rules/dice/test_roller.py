from collections import deque

import pytest

from rules.dice import Dice, ScriptedDice, Verdict, parse, roll, total
from tests.rules.dice.helpers import rolled
from tests.rules.refusals import refused


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("1d6+2*3", [4], 10),
        ("7/2", [], 3),
        ("-7/2", [], -4),
        ("7/2*2", [], 7),
        ("7//2*2", [], 6),
        ("2^3^2", [], 512),
        ("-2^2", [], -4),
        ("2^-1*6", [], 3),
        ("round(5/2)+ceil(1/3)+abs(-2)+sqrt(16)", [], 10),
        ("0.1*30", [], 3),
        ("4dF", [1, 2, 3, 3], 1),
        ("2dF.1", [2, 6], 1),
        ("3dc", [1, 2, 2], 2),
        ("(d4)d(d8)", [2, 5, 5, 1], 6),
        ("4d6kh3", [1, 6, 6, 2], 14),
        ("4d6dh1dl1", [1, 6, 3, 2], 5),
        ("5d6km3", [1, 6, 3, 2, 5], 10),
        ("2d6kh5", [1, 2], 3),
        ("4d6k>3", [4, 3, 6, 1], 10),
        ("2d6rr1", [1, 3, 1, 5], 8),
        ("2d6ro1", [1, 3, 1], 4),
        ("2d6rr1rr2", [2, 1, 1, 6, 3], 9),
        ("8d10e10", [10, 10, 1, 1, 1, 1, 1, 1, 4, 5], 35),
        ("d6!", [6, 6, 2], 14),
        ("d6xo", [6, 6], 12),
        ("3d6ra6", [6, 6, 6, 6], 24),
        ("2d6x3=6", [6, 6, 6, 6, 6], 30),
        ("2d6!p", [6, 2, 6, 1], 13),
        ("2d6!kh1", [6, 2, 3], 6),
        ("2d6!!kh1", [6, 2, 3], 9),
        ("d6ro1!", [6, 1, 4], 10),
        ("3d6min2max5", [1, 6, 3], 10),
        ("3d6u", [2, 2, 3, 2, 3, 4], 9),
        ("2d6uo", [2, 2, 2], 4),
        ("5d10t7ds10f1", [10, 7, 6, 1, 8], 3),
        ("2d10!t8", [10, 3, 9], 2),
        ("3d6odd", [1, 2, 5], 2),
        ("{d6+3,d8,2}kh2", [1, 7], 11),
        ("{2d6+d8}kh2", [5, 1, 3], 8),
        ("{d20,d20,d20}t10f1", [10, 1, 15], 1),
        ("(d20+5>=15)*2d6", [9, 3, 4], 0),
    ],
)
def test_totals(text, faces, expected):
    (only,) = rolled(text, *faces).totals
    assert (only, type(only)) == (expected, int)


def test_a_leading_number_repeats():
    assert rolled("3 2d6; d4", 1, 2, 3, 4, 5, 6, 2).totals == [3, 7, 11, 2]


@pytest.mark.parametrize(
    ("text", "faces", "verdict"),
    [
        ("2d6 >= 7", [5, 4], Verdict(True, 7, 2)),
        ("2d6 > 9", [5, 4], Verdict(False, 9, 0)),
        ("d100 <= 45", [40], Verdict(True, 45, 5)),
        ("d20 vs d20+1", [7, 9], Verdict(False, 10, -3)),
        ("2d6/2 > 3", [3, 4], Verdict(False, 3, 0)),
    ],
)
def test_verdicts(text, faces, verdict):
    assert rolled(text, *faces).results[0].verdict == verdict


def test_a_test_keeps_its_total():
    assert rolled("2d6 >= 7", 5, 4).totals == [9]


@pytest.mark.parametrize(
    ("text", "faces", "critical", "fumble"),
    [
        ("d20+5", [20], True, False),
        ("d20", [1], False, True),
        ("d20 adv", [1, 20], True, False),
        ("d20 dis", [20, 7], False, False),
        ("2d20", [20, 1], False, False),
        ("d20crit19", [19], True, False),
        ("d20min20", [3], False, False),
        ("{d20,d20}kl1", [20, 5], False, False),
        ("d20 vs d20", [5, 20], False, False),
    ],
)
def test_naturals(text, faces, critical, fumble):
    (result,) = rolled(text, *faces).results
    assert (result.critical, result.fumble) == (critical, fumble)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("1/(d1-1)", "zero"),
        ("9^9^9", "too many digits"),
        ("999999999*999999999", "over"),
        ("(1/3)^99^2", "too many digits"),
        ("2^0.5", "whole number"),
        ("sqrt(-1)", "negative"),
        ("(d1*6000)d6+(d1*6000)d6", "number of dice must"),
        ("(-d1)d6", "number of dice must"),
        ("d(d1-1)", "sides"),
        ("(d1*9000)d6!>1", "Rerolls and explosions"),
    ],
)
def test_limits_that_show_only_when_rolled(text, why):
    with refused(why):
        roll(parse(text), Dice(b""))


def test_total_is_one_number():
    assert total("d20+3", ScriptedDice(b"", deque([9]))) == 12
    assert total("7", Dice(b"")) == 7
    with refused("several rolls"):
        total("2#d6", Dice(b""))


@pytest.mark.parametrize(
    ("other", "faces"), [("5 vs d20", [20]), ("{d20,30}kh1", [20]), ("{d20+d20}kl1", [20, 3])]
)
def test_a_roll_that_discards_a_die_leaves_the_same_die_of_other_rolls_alone(other, faces):
    before = rolled("d20", 20).results[0]
    assert not rolled(other, *faces).results[0].critical
    for result in before, rolled("d20", 20).results[0]:
        assert (result.total, result.critical, result.throws[0].kept) == (20, True, [0])
