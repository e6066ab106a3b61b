"""Odds against really throwing every sequence of faces."""

import pytest

from rules.systems import Grade, parse
from rules.systems.catalog import LIBRARY
from tests.rules.systems.helpers import assert_as_brute_force, rolled

SMALL = """
5e +2 dis bless crit 19 vs 14; pf2 +4 adv vs 15; coc 45 penalty; coc 70 bonus hard; dg 33; wfrp 97
dh 0; mothership 38; mothership panic 4; gurps 6; traveller -1 bane vs 6; pbta +2 adv; blades 0
blades 3 resist; ironsworn +1 momentum -2; ironsworn 6 progress; fate +1 vs 2; daggerheart dis vs 9
lancer +8 diff 2 vs 9; cpr +3 vs 11; dragonbane 9 bane; drawsteel +1 bane 2; v5 3 hunger 2 vs 2
v5 rouse reroll; wod 3 spec vs 7 need 2; cofd 1 9again rote vs 2; cofd chance rote; exalted 3 vs 2
sr 2 edge vs 3; sr 4 limit 2 vs 2; savage d4 -1 vs 5; yze 1 skill -1 push; alien 1 stress 1 push
genesys ybr; sta 9 focus 2 complication 3 vs 2; wng 4 wrath 2 vs 3; l5r 2k1 vs 14; cypher 4 +1
l5r 3k2 unskilled vs 14; tor 1 ill-favoured weary miserable vs 9; dsa 9 12 15 fw 4; sw25 +2 vs 9
ordem 2 pior margem 15 vs 9; weg 3d cancel vs 11; ww4c1; tdh2n vs 7; 3lf3f; sil3 vs 7; 2dp
"""
TEXTS = [text.strip() for line in SMALL.strip().splitlines() for text in line.split(";")]

BEFORE_A_STEP = [
    ("5e +2 adv vs 18", 9, 4),
    ("pf2 +4 vs 15", 3),
    ("coc 45", 6, 1),
    ("wfrp 45", 60),
    ("dh 45", 30),
    ("pbta +0", 3, 3),
    ("ironsworn +1 momentum 7", 1, 6, 9),
    ("fate +1 vs 2", 1, 2, 2, 3),
    ("lancer +1 risky", 3),
    ("dragonbane 9 boon", 12, 15),
    ("drawsteel +1", 3, 4),
    ("v5 4 hunger 1 vs 3", 10, 2, 3, 10),
    ("sr 4 vs 2", 1, 1, 1, 5),
    ("savage d6 vs 5", 3, 2),
    ("yze 2 skill 1 gear 1 vs 2", 1, 6, 1, 3),
    ("alien 2 stress 1", 1, 6, 3),
    ("alien 1 stress 2", 3, 1, 2),
    ("sta 9 vs 2", 4, 20),
    ("wng 3 vs 3", 1, 1, 5),
    ("cypher 5", 1),
    ("dsa 9 12 15 fw 4", 15, 3, 17),
    ("sw25 +2 vs 9", 1, 1),
    ("weg 2d vs 14", 1, 5),
]


@pytest.mark.parametrize("text", TEXTS)
def test_odds_are_those_of_the_roll(text):
    request = parse(text)
    assert_as_brute_force(request.odds(), request.roll)


def test_every_system_is_among_them():
    assert {parse(text).system.id for text in TEXTS} >= {one.id for one in LIBRARY.systems}


@pytest.mark.parametrize("case", BEFORE_A_STEP, ids=str)
def test_a_step_has_the_odds_of_taking_it(case):
    roll = rolled(*case)
    assert roll.steps
    for step in roll.steps:
        assert_as_brute_force(roll.odds(step), lambda dice, step=step: roll.take(step, dice))


def test_luck_is_two_more_chances():
    roll = rolled("gurps 10", 6, 6, 6)
    assert roll.odds(roll.steps[0]).at_least(Grade.GOOD) == pytest.approx(0.75)


def test_only_a_certainty_is_one():
    assert list(parse("l5r 5k3").odds().outcomes.values()) == [1.0]
    assert max(parse("exalted 60").odds().outcomes.values()) < 1
