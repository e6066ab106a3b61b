"""Known rolls and known odds of each game. A `+` marks a flag."""

import pytest

from rules.systems import parse
from rules.systems.catalog import LIBRARY
from rules.systems.library import fifth, pf2
from tests.rules.systems.helpers import by_id, rolled

ROLLS = """
5e +0 vs 25 | 20 | critical
5e +0 dc 25 | 20 | failure
5e +14 vs 10 | 1 | fumble
5e +5 vs 15 dis | 20 10 | success
5e +1 bless vs 15 | 10 4 | success =15
pf2 +7 vs 20 | 3 | critical-failure
pf2 +0 vs 25 | 20 | success
pf2 +0 vs 30 | 20 | failure
pf2 +24 vs 15 | 1 | success
coc 60 bonus 1 | 10 4 10 | regular =40
coc 60 penalty 1 | 10 4 10 | fumble =100
coc 50 | 9 6 | failure
coc 60 hard | 9 6 | fumble
dg 50 | 44 | critical
dg 50 | 55 | fumble
dg 10-20 | 1 | critical
dg 80+40 | 100 | fumble
wfrp 45 | 47 | failure =0
wfrp 45 | 44 | critical =0
wfrp 20-20 | 5 | success =1
wfrp 110 | 99 | fumble =-1
dh 45 | 45 | success =1
dh 41 | 39 | success =2
dh 45 | 46 | failure =-1
dh 80+30 | 100 | failure +doubles =-1
mothership 45 | 45 | failure +stress
mothership 95 | 91 | failure +stress
mothership 45 adv | 12 33 | critical-success
mothership 45 dis | 55 87 | critical-failure +stress
mothership 0 | 100 | critical-success =0
mothership panic 5 | 5 | panicked
gurps 14 | 1 2 2 | success
gurps 15 | 5 6 6 | critical-failure
gurps 18 | 5 6 6 | failure
gurps 5 | 5 5 5 | critical-failure
traveller +1 | 3 4 | marginal-success
traveller +1 bane | 6 2 4 | marginal-failure
traveller +0 | 1 1 | exceptional-failure
traveller +0 vs 14 | 6 6 | failure
pbta +1 | 3 3 | partial
pbta +1 | 4 5 | success
pbta -1 | 3 4 | failure
pbta +1 dis | 6 6 2 | partial
blades 3 | 6 6 1 | critical
blades 0 | 6 6 | success
blades 0 | 6 3 | failure
blades 2 resist | 4 2 | stress-2
ironsworn +2 | 4 6 5 | weak-hit
ironsworn +5 | 6 10 10 | miss +match
ironsworn +2 momentum -4 | 4 2 5 | miss +cancelled
ironsworn progress 7 | 6 7 | weak-hit
fate +2 vs 2 | 3 1 2 2 | tie
fate +2 vs 2 | 3 3 2 2 | success
fate +2 vs 2 | 3 3 3 2 | success-with-style
fate +0 vs 0 | 1 2 2 2 | failure
daggerheart +2 vs 14 | 1 1 | critical
daggerheart +2 vs 14 | 5 7 | success-fear
daggerheart +2 vs 14 dis | 9 4 2 | failure-hope
daggerheart +2 vs 14 adv 2 | 3 4 4 4 | failure-fear
lancer +2 accuracy 2 vs 10 | 3 4 4 | failure
lancer +2 acc 1 vs 10 | 12 6 | critical
lancer +0 difficulty 2 vs 10 | 20 1 5 | success
lancer +2 risky | 17 | partial
cpr +12 vs 15 | 3 | failure
cpr +2 vs 24 | 10 10 | failure +critical-success
cpr +16 vs 13 | 1 3 | success +critical-failure
cpr +16 vs 13 | 1 4 | failure +critical-failure
dragonbane 12 | 12 | success
dragonbane 12 boon | 20 13 | failure
dragonbane 12 bane | 1 12 | success
dragonbane 12 boon 2 bane 1 | 20 1 | dragon
drawsteel +2 edge | 4 4 | tier-2
drawsteel +2 edge 2 | 1 1 | tier-2
drawsteel +2 edge 3 bane 1 | 1 1 | tier-1
drawsteel +2 double bane | 10 9 | tier-3 +critical
v5 3 hunger 1 vs 5 | 10 10 10 | messy-critical =5
v5 3 hunger 1 vs 5 | 10 10 1 | bestial-failure =4
v5 3 hunger 1 vs 4 | 10 10 1 | critical
v5 2 hunger 1 | 1 5 | total-failure
v5 rouse reroll | 1 5 | failure
wod 3 | 7 1 1 | failure
wod 3 | 5 3 1 | botch
wod 3 willpower | 1 1 4 | success =1
wod 2 specialty | 10 1 | success =1
cofd 2 9again | 9 8 10 8 | success =4
cofd 1 rote | 10 3 | success =1
cofd 2 | 1 1 | failure
cofd chance rote | 1 | dramatic-failure
exalted 3 vs 3 | 10 7 1 | success
exalted 3 vs 3 | 7 1 1 | failure
exalted 2 | 6 1 | botch
exalted 2 willpower vs 2 | 6 1 | failure
sr 4 | 1 1 2 3 | failure
sr 3 | 1 1 5 | success +glitch
sr 3 | 1 1 4 | critical-glitch +glitch
sr 3 limit 2 vs 3 | 5 6 6 | failure
savage d8 +4 | 1 1 | critical-failure
savage d8 | 7 6 2 | success +raise =8
savage d4 -2 | 4 1 5 | failure =3
savage d6 +3 extra | 1 | success
yze 2 skill 1 | 1 6 1 | success
yze 2 skill -1 | 6 3 6 | failure
yze 1 skill 1 gear 1 push | 1 1 1 6 | success
alien 2 stress 1 | 6 2 1 | success +panic
alien 2 stress 1 push | 2 3 1 | failure +panic
alien 1 push | 1 4 6 | success
alien panic 3 | 3 | steady
genesys gp | 2 2 | failure
genesys yr | 12 12 | failure +triumph +despair
genesys yp | 12 7 | success +threat +triumph
genesys gk | 8 5 | failure +advantage
genesys w | 7 | rolled
sta 10 vs 2 | 1 20 | success +complication
sta 10 focus 3 vs 3 | 3 10 | success
sta 10 focus 3 vs 3 | 4 10 | failure
sta 10 complication 2 vs 0 | 19 11 | success +complication
wng 3 vs 3 | 1 6 4 | success +complication
wng 3 vs 3 | 6 3 2 | failure +glory
wng 3 vs 2 | 4 6 6 | success
l5r 3k1 vs 20 | 10 9 9 10 3 | success =23
l5r 2k2 unskilled vs 20 | 10 9 | failure
l5r 2k2 raises 1 vs 15 | 9 8 | failure
l5r 2k2 emphasis vs 10 | 1 8 1 | failure
l5r 12k4 | 1 1 1 1 1 1 1 1 1 1 | rolled =5
l5r 13k9 | 1 1 1 1 1 1 1 1 1 1 | rolled =12
l5r 14k12 | 1 1 1 1 1 1 1 1 1 1 | rolled =22
l5r 11k2 | 1 1 1 1 1 1 1 1 1 1 | rolled =2
tor 1 vs 20 | 12 6 | great-success
tor 1 favoured vs 8 | 11 2 5 | failure =7
tor 2 miserable vs 12 | 11 6 6 | failure
tor 2 weary vs 14 | 8 3 5 | failure =13
cypher 7 | 20 | failure
cypher 5 trained effort 2 | 6 | success
cypher 4 | 18 | success
cypher 1 +2 | 1 | success +intrusion
cypher 1 trained | | success
dsa 12 12 12 fw 3 | 15 2 12 | success =0
dsa 12 12 12 fw 3 -1 | 13 13 5 | failure
dsa 8 8 8 | 1 1 20 | critical-success
dsa 18 18 18 fw 10 | 20 20 1 | botch
sw25 +0 vs 20 | 6 6 | automatic-success
sw25 +12 vs 10 | 1 1 | automatic-failure
sw25 +7 vs 14 | 3 4 | success
ordem 3 +5 vs 20 | 2 15 9 | success
ordem 0 +5 vs 10 | 20 4 | failure
ordem 1 +10 vs 10 | 1 | success
ordem 2 margem 19 vs 15 | 19 3 | success +critical
weg 3d vs 12 | 1 6 5 | success +complication
weg 3d cancel vs 6 | 1 6 5 | failure =5
weg 2d+1 cancel vs 10 | 6 1 2 | success =10
sil3 | 6 6 2 | rolled =7
combatdice 4 | 1 2 3 6 | rolled =4
3dp | 1 2 5 | rolled +opportunity +complication =6
gb 3d12 | 1 5 10 | rolled =5
mm | 2 3 1 | rolled +fantastic =11
2.5hsk | 3 4 2 3 | rolled =9
wit +5 | 10 1 4 | rolled =12
ol5a1 | 7 6 2 3 4 | rolled =20
ol0d3 | 20 3 5 | rolled =3
mnm +5 | 4 | failure
2lf4f | 4 1 | success +insight =1
ww4c2 | 6 5 3 3 | disaster +twist
tdh4b | 1 3 4 5 | rolled +house =11
"""

ODDS = """
5e +5 vs 15 adv | 400 | critical 39 success 280 failure 80 fumble 1
pf2 +7 vs 20 | 20 | critical-success 1 success 7 failure 9 critical-failure 3
coc 60 bonus 1 | 1000 | critical 19 extreme 205 hard 286 regular 330 failure 159 fumble 1
dg 50 | 100 | critical 5 success 45 failure 44 fumble 6
wfrp 45 | 100 | critical 4 success 41 failure 49 fumble 6
dh 45 | 100 | success 45 failure 55
mothership 45 adv | 10000 | critical-success 975 success 6000 failure 3000 critical-failure 25
gurps 12 | 216 | critical-success 4 success 156 failure 52 critical-failure 4
traveller +1 boon | 216 | success 147 marginal-success 27 marginal-failure 19 failure 23
pbta +1 | 36 | success 10 partial 16 failure 10
blades 3 | 216 | critical 16 success 75 partial 98 failure 27
ironsworn +2 | 600 | strong-hit 139 weak-hit 262 miss 199
fate +2 vs 2 | 81 | success-with-style 5 success 26 tie 19 failure 31
daggerheart +2 vs 14 adv | 864 | critical 72 success-hope 329 success-fear 329 failure-hope 67
lancer +2 accuracy 1 vs 10 | 120 | critical 39 success 60 failure 21
cpr +12 vs 15 | 100 | success 70 failure 30
dragonbane 12 boon | 400 | dragon 39 success 297 failure 63 demon 1
drawsteel +2 edge | 100 | tier-1 21 tier-2 43 tier-3 36
v5 6 hunger 2 vs 3 | 100 | messy-critical 7.1902 critical 4.2363 success 55.1360
v5 6 hunger 2 vs 3 | 100 | failure 23.36 total-failure 1 bestial-failure 9.0775
wod 7 vs 6 specialty | 100 | success 92.1490 failure 7.2336 botch 0.6174
cofd 6 rote | 100 | exceptional-success 21.9989 success 76.6169 failure 1.3841
exalted 8 vs 3 | 100 | success 77.6051 failure 21.1059 botch 1.2890
sr 9 vs 3 | 100 | success 62.2822 failure 37.5906 critical-glitch 0.1273 +glitch 0.8950
savage d8 +1 vs 4 | 100 | success 91.6667 failure 6.25 critical-failure 2.0833 +raise 37.5
yze 3 skill 2 gear 1 | 100 | success 66.5102
yze 3 skill 2 gear 1 push | 100 | success 86.8793
alien 4 stress 2 | 100 | success 66.5102 +panic 30.5556
alien 4 stress 2 push | 100 | success 81.9620 +panic 39.5854
genesys ggypp | 100 | success 65.0798 +advantage 46.8058 +threat 28.3813 +triumph 8.3333
sta 12 focus 3 vs 2 | 100 | success 48 failure 52 +complication 9.75
wng 6 vs 3 | 100 | success 78.6458 +complication 16.6667 +glory 16.6667
l5r 5k3 vs 25 | 100 | success 41.6697 failure 58.3303
tor 3 vs 14 | 100 | extraordinary-success 7.2917 great-success 28.4722 success 33.7191
cypher 5 eased 2 | 100 | major-effect 5 minor-effect 5 success 50 failure 40 +intrusion 5
dsa 13 14 12 fw 7 -1 | 100 | critical-success 0.725 success 68.3625 failure 30.1875 botch 0.725
sw25 +7 vs 14 | 36 | automatic-success 1 success 20 failure 14 automatic-failure 1
ordem 3 +5 vs 20 | 100 | success 65.7 failure 34.3 +critical 14.2625
weg 4d+2 vs 15 | 100 | success 67.7855 +complication 16.6667
weg 4d+2 cancel vs 15 | 100 | success 61.5355
"""


def rows(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


@pytest.mark.parametrize(("text", "faces", "expected"), rows(ROLLS))
def test_a_known_roll(text, faces, expected):
    roll = rolled(text, *map(int, faces.split()))
    total = [f"={roll.total}"] if "=" in expected else []
    assert [roll.outcome.id, *(f"+{flag.id}" for flag in roll.flags), *total] == expected.split()


@pytest.mark.parametrize(("text", "cases", "expected"), rows(ODDS))
def test_known_odds(text, cases, expected):
    odds, words = parse(text).odds(), expected.split()
    assert sum(odds.outcomes.values()) == pytest.approx(1, abs=1e-12)
    for name, count in zip(words[::2], words[1::2], strict=True):
        assert by_id(odds)[name] * int(cases) == pytest.approx(float(count), abs=5.1e-5)


@pytest.mark.parametrize("table", [ROLLS, ODDS], ids=["rolls", "odds"])
def test_every_system_has_known_cases(table):
    assert {row[0].split()[0] for row in rows(table)} >= {one.id for one in LIBRARY.systems}


def test_the_d20_verdicts_are_plain_functions():
    assert fifth.attack_verdict(19, 21, 25, crit=19).id == "critical"
    assert fifth.check_verdict(21, 25).id == "failure"
    assert pf2.degree(1, 25, 15).id == "success"
