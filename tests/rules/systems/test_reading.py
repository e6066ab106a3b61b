import random
import subprocess
import sys

import pytest

from rules import dice
from rules.errors import RuleError
from rules.systems import UsageError, notation, parse, replay
from rules.systems.catalog import LIBRARY
from rules.systems.peers import NOTATIONS
from tests.rules.systems.helpers import templates

each_system = pytest.mark.parametrize("system", LIBRARY.systems, ids=lambda system: system.id)

SPELLINGS = {
    "\ufeff V5  6+2 VS 3 Hunger2": "v5 8 hunger 2 vs 3",
    "pbta\u00a0−１": "pbta -1",
    "5e+5 dc15 advantage": "5e +5 check adv vs 15",
    "coc 45 - 60": "coc 0",
    "coc60": "coc 60",
    "attack +5": "5e +5 attack",
    "skill -2": "5e -2 check",
    "AT+5@19>=15A": "5e +5 attack adv crit 19 vs 15",
    "CC-2<=60": "coc 60 penalty 2",
    "CC(1)<=60h": "coc 60 bonus 1 hard",
    "wfrp67 + 20": "wfrp 87",
    "WH(43-20)": "wfrp 23",
    "-ms45": "mothership 45 dis",
    "ms": "mothership 50",
    "mothership 35+10 [+]": "mothership 45 adv",
    "traveller +1 vs 10+": "traveller +1 vs 10",
    "fitd0": "blades 0",
    "dheart +2 vs 14": "daggerheart +2 vs 14",
    "cpr + 5 dv 13": "cpr +5 vs 13",
    "CP10+2>15": "cpr +12 vs 15",
    "vtm7h2 vs 3": "v5 7 hunger 2 vs 3",
    "2VMI9H3": "v5 9 hunger 3 vs 2",
    "2VMF6+3": "v5 9 hunger 3 vs 2",
    "4wod8+2": "wod 4 auto 2 vs 8",
    "5STA7": "wod 5 specialty vs 7",
    "4codr": "cofd 4 rote",
    "cofd 6 9-again": "cofd 6 again 9",
    "CD6@9A1": "cofd 6 again 9 auto 1",
    "ex5d9t8": "exalted 5 double 9 target 8",
    "sr6": "sr 6",
    "sr 9 edge": "sr 9 edge 0",
    "9B6@4": "sr 9 limit 4",
    "sw8-1": "savage d8 -1",
    "savage 10 wild d8": "savage d10 wild 8",
    "savage unskilled": "savage d4 -2",
    "yze 3-2+1": "yze 3 skill -2 gear 1",
    "2MYZ3+2+1": "yze 3 skill 2 gear 1 vs 2",
    "alien4s2p": "alien 4 stress 3",
    "genesys 2g1y2p": "genesys proficiency 1 ability 2 difficulty 2",
    "genesys 2 green 1 purple": "genesys ability 2 difficulty 1",
    "genesys green 2 purple 1": "genesys ability 2 difficulty 1",
    "wng w2 dn3 5d6": "wng 5 wrath 2 vs 3",
    "l5r 7k3+2 tn 20": "l5r 7 +2 keep 3 vs 20",
    "13RG3@10A1fw": "tor 3 +1 favoured weary pierce 10 vs 13",
    "cs 3 +1": "cypher 3 +1",
    "cypher trained vs 4": "cypher 4 trained",
    "dsa 13/14/12 fw 7-1": "dsa 13 14 12 -1 fw 7",
    "sw25 2D6+7>=14": "sw25 +7 vs 14",
    "blades 2d +1d": "blades 3",
    "coc 45% hard": "coc 45 hard",
    "dg 50%": "dg 50",
    "v5 6 difficulty 4": "v5 6 vs 4",
    "wod 6 difficulty 7": "wod 6 vs 7",
    "weg 4d6+2": "weg 4d +2",
    "d6s4 + 2": "weg 5d +2",
}


@pytest.mark.parametrize(("typed", "spelling"), SPELLINGS.items())
def test_a_spelling(typed, spelling):
    request = parse(typed)
    assert (request.spelling, request.label) == (spelling, "")
    assert parse(request.canonical).spelling == spelling


@pytest.mark.parametrize(
    ("typed", "spelling", "label"),
    [
        ("coc 60 hard Climb", "coc 60 hard", "Climb"),
        ("blades 2 risky standard", "blades 2", "risky standard"),
        ("blades 2 # resist 3 guards", "blades 2", "resist 3 guards"),
        ("ex5 ! 2nd swing", "exalted 5", "2nd swing"),
        ("genesys gg pry", "genesys ability 2", "pry"),
    ],
)
def test_a_label(typed, spelling, label):
    assert (parse(typed).spelling, parse(typed).label) == (spelling, label)


@pytest.mark.parametrize(
    "typed",
    [
        *("v5", "v5 0", "v5 31", "v5 6 hungr 2", "v5 6 hunger", "v5 6 hunger 6", "v5 6 7"),
        *("v5 6 hunger 2+1", "v5 6 vs 2 vs 3", "v5 rouse 3", "blades 3 vs 4", "blades 2.5"),
        *("5e +5 + d4", "5e +5 attack save", "5e check crit 19", "5e +5 >= 15", "5e +5; d6"),
        *("pbta +cool", "lancer risky vs 10", "savage d7", "dsa 3 9 9 -3", "l5r 7", "genesys"),
        *("yze 30 gear 30", "exalted 5 double 6", "dh", "blades " + "9" * 400, "5e +5 d4"),
    ],
)
def test_a_mistake_gets_the_usage(typed):
    with pytest.raises(UsageError) as refusal:
        parse(typed)
    assert "Usage: {usage}" in templates(refusal.value.reason)


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("dh 4d10", ["4d10!"]),
        ("dh +2 vs 14", ["daggerheart +2 vs 14"]),
        ("sr6 9", ["sr 9"]),
        ("ex3 8", ["exalted 8"]),
        ("9R6", ["sr 9 edge"]),
        ("7k3", ["l5r 7k3"]),
        ("CD6", ["cofd 6", "combatdice 6"]),
        ("wng 5d6 !soak", ["5d6"]),
        ("4wod8c", []),
        ("5e +5 hide adv", ["5e +5 attack adv # hide", "5e +5 attack # hide adv"]),
    ],
)
def test_a_clash_rolls_nothing_and_offers_readings(typed, offers):
    with pytest.raises(UsageError) as refusal:
        parse(typed)
    assert list(refusal.value.spellings) == offers


@pytest.mark.parametrize(
    "typed", ["d20+5", "3d6 fitd", "4df", "+d20", "6 4d6k3", "d6s", "fireball", "fateful", "", "7"]
)
def test_other_text_is_left_alone(typed):
    assert (parse(typed), notation(typed)) == (None, None)


def test_a_repeat():
    assert [parse(text).times for text in ("3 ex5", "3#blades 2", "blades 2")] == [3, 3, 1]
    with pytest.raises(UsageError):
        parse("101#blades 2")


def test_a_sheet_gives_numbers():
    sheet = {"cool": -1, "spot hidden": 55, "wits": 3, "brawl": 2}.get
    assert parse("pbta +cool +2", sheet).spelling == "pbta +1"
    assert parse("v5 Wits + brawl hunger 1", sheet).spelling == "v5 5 hunger 1"
    found = parse("coc Spot Hidden bonus", sheet)
    assert (found.spelling, found.label) == ("coc 55 bonus 1", "Spot Hidden")


@pytest.mark.parametrize(
    "alias",
    [alias for _, alias in LIBRARY.aliases] + list(NOTATIONS),
    ids=lambda alias: alias.example,
)
def test_an_alias_does_what_the_manual_says(alias):
    def understand():
        return parse(alias.example) or dice.parse(notation(alias.example))

    if alias.refusal:
        with pytest.raises(UsageError) as refusal:
            understand()
        assert refusal.value.reason == alias.refusal
    else:
        assert not understand().label


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("-a5e +3 ex2", "2d20kl1+3+1d6"),
        ("3 sp4", "3#4d10!t8"),
        ("8d6l", "7d6t4+1d6!t4f1"),
        ("+essd4s + 2", "2d20kh1+{1d4,1d2}kh1+2"),
        ("3WH4+", "3d6t4"),
    ],
)
def test_a_name_for_plain_dice(typed, plain):
    assert dice.parse(notation(typed)).canonical == dice.parse(plain).canonical


@each_system
def test_a_roll_replays_from_its_canonical_form(system):
    request = parse(system.example)
    assert request.canonical.isascii()
    assert " " not in request.canonical
    for seed in range(30):
        roll = request.roll(dice.Dice(bytes([seed])))
        (again,) = replay(request.canonical, roll.faces)
        for part in ("outcome", "flags", "total", "groups", "dice_text", "working", "remarks"):
            assert getattr(again, part) == getattr(roll, part)
    with pytest.raises(RuleError):
        replay(request.canonical, [*roll.faces, 1])


@each_system
def test_any_mix_of_words_is_refused_or_rolls_as_its_canonical_form(system):
    chance, read = random.Random(1), 0
    for _ in range(40):
        main = system.main
        parts = (
            [str(chance.randint(main.low, min(main.high, 12))) for _ in main.keys] if main else []
        )
        for word in system.words:
            if chance.random() < 0.35:
                number = (
                    chance.randint(max(word.span[0], -3), min(word.span[1], 10))
                    if word.span
                    else ""
                )
                parts.append(f"{chance.choice([word.name, *word.also])} {number}")
        try:
            request = parse(" ".join([system.id, *parts]))
        except UsageError:
            continue
        read += 1
        roll = request.roll(dice.Dice(chance.randbytes(4)))
        (again,) = replay(request.canonical, roll.faces)
        assert again.request.spelling == request.spelling
        assert (again.outcome, again.remarks, again.groups) == (
            roll.outcome,
            roll.remarks,
            roll.groups,
        )
        if read < 5:
            assert roll.outcome in request.odds().outcomes
    assert read


@each_system
def test_a_sheets_number_and_initiative_roll(system):
    if system.sheet:
        assert parse(system.for_number(6)).system is system
    if system.initiative and not system.initiative.cards:
        assert dice.total(system.initiative.notation(3), dice.Dice(b"")) > 0
    assert system.credit
    assert LIBRARY.find(system.id) is LIBRARY.find(system.name) is system


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("blades", "blades 3"),
        ("Cthulhu", "coc 60 bonus"),
        ("vampire", "v5 6 hunger 2 vs 3"),
        ("vtm", "v5 6 hunger 2 vs 3"),
        ("v5 4 hunger", "v5 6 hunger 2 vs 3"),
        ("fitd2", "fitd2"),
    ],
)
def test_suggestions(typed, value):
    assert LIBRARY.suggest(typed)[0].value == value


def test_a_plain_roll_does_not_load_the_library():
    program = (
        "import sys, rules.systems as s; s.parse('2d6+3'); s.notation('d20');"
        "sys.exit('rules.systems.library' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
