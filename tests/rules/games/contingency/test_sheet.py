import random

import pytest

from rules.errors import RuleError
from rules.games.contingency.sheet import Hero
from rules.message import _
from tests.rules.refusals import refused

CLEAN = Hero().pasted("Grace 3, Iron Will 1, Endurance 3/5, Morale 6")


def test_a_line_fills_in_the_sheet():
    assert CLEAN.attributes == {"Grace": 3, "Harmony": 2, "Iron Will": 1}
    assert (CLEAN.endurance, CLEAN.endurance_max, CLEAN.morale, CLEAN.morale_max) == (3, 5, 6, 6)


@pytest.mark.parametrize(
    "line",
    [
        "grace 3; iron will 1; endurance 3 / 5; morale 6",
        "\ufeffGRACE: 3\r\nIRON WILL: 1\r\n\r\nENDURANCE: 3/5\r\nMORALE: 6/6\r\n",
        "Grace=3d8,Iron\u00a0Will 1d,  End 3/5, M 6,",
        "• Grace – ３\n• Iron Will – 1\n• Endurance – 3/5\n• Morale – 6.",
        "Grace\t3\nIron Will\t1\nE3/5\nMor6",
    ],
)
def test_spelling_makes_no_difference(line):
    assert Hero().pasted(line) == CLEAN


def test_marks_traumas_and_removals():
    hero = CLEAN.pasted("Harmony marks 2, grace mark 1, no harmony, Trauma: Fear of fire")
    assert hero.attributes == {"Grace": 3, "Iron Will": 1}
    assert (hero.marks, hero.traumas) == ({"Grace": 1}, ("Fear of fire",))
    assert hero.pasted("Trauma: Fear of water").traumas == ("Fear of water",)
    assert hero.pasted("traumas 2").traumas == ("Fear of fire", "unnamed")


@pytest.mark.parametrize(
    ("line", "cause", "args"),
    [
        ("Grace 7", "the most is", {"limit": 6}),
        ("Grace -1", "the least is", {"limit": 0}),
        ("Endurance 9", "the most is", {"limit": 8}),
        ("Endurance 5/4", "over its maximum", {"now": 5, "most": 4}),
        ("Morale 0", "the least is", {"limit": 1}),
        ("Grace marks 3", "the most is", {"limit": 2}),
        ("Might marks 1", "There is no", {"what": _("attribute")}),
        ("Endurence 4", "Did you mean", {"pool": "endurance"}),
        ("Grace 3 Harmony", "Put commas between", {}),
        ("Grace", "needs a name, then one whole number", {}),
        ("Grace 2/3", "only Endurance and Morale", {}),
        ("Push 2", "cannot hold the word", {"word": "push"}),
        ("A" * 31 + " 2", "the longest is", {"limit": 30}),
        (", ".join(f"Skill {c} 1" for c in "abcdefghijk"), "the longest is", {"limit": 12}),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(line, cause, args):
    with refused(cause, **args):
        Hero().pasted(line)


def test_set_reaches_every_number():
    hero = Hero().with_condition("Poisoned", 3)
    for field, number in hero.numbers().items():
        step = -1 if number else 1
        assert hero.corrected(field, f"{step:+}").numbers()[field] == number + step
    assert hero.corrected("endurance max", "2").endurance == 2
    assert hero.corrected("Poisoned pool", "0").conditions == {}


def test_any_paste_is_refused_or_gives_a_sheet_that_reads_back():
    names = "Grace harmony Might ß İ 火 e Morale endurance max marks pool no trauma traumas tokens"
    noise = "push 0 1 2 3 9 -1 +2 3/4 2d 9999999999 ３ ² : = - / . * _ ` @everyone , , ;"
    words = [*names.split(), *noise.split(), "\n", "\u200b", "\u00a0", "x" * 90]
    rng, accepted = random.Random(8), 0
    for _sheet in range(300):
        hero = Hero()
        for _paste in range(25):
            text = rng.choice([" ", " ", ""]).join(rng.choices(words, k=rng.randint(1, 4)))
            try:
                hero = hero.pasted(text)
            except RuleError:
                continue
            accepted += 1
            assert hero.pasted(hero.as_text()) == hero, text
            assert Hero.model_validate_json(hero.model_dump_json()) == hero
    assert accepted > 300
