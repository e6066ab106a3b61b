import random

import pytest

from rules.errors import RuleError
from rules.games.freeform.sheet import MAX_NAMED, FreeformSheet
from rules.games.freeform.tracked import MAX_NOTATION
from rules.text import quoted
from tests.rules.refusals import refused

CLEAN = "hp 12/30, init +2, ac 15, dex -1, spell attack d20+dex"


def read(text):
    return FreeformSheet().pasted(text)


def test_a_line_fills_in_a_sheet():
    sheet = read(CLEAN)
    assert (sheet.hp, sheet.max_hp, sheet.initiative_roll("d20")) == (12, 30, "d20+2")
    assert sheet.named == {"ac": 15, "dex": -1, "spell attack": "d20+dex"}
    assert sheet.as_text() == CLEAN


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeffHP 12/30\r\nInit +2\r\nAC 15\r\nDEX −1\r\nSpell Attack D20+DEX\r\n",
        "Hit Points: 12 / 30; Initiative: 2; Armor Class: 15; dex: – 1; spell_attack: d20+dex;",
        "hp=12 of 30,init=+2,ac=15,dex=-1,spell-attack=d20+dex",
        "hp12/30, init+2, ac15, dex-1,, spell\u00a0attack\td20+dex",
        "spell attack d20+dex, ｄｅｘ -１, ac 15, init 2, max hp 30, hp 12",
        "hp 12, max hp 30, init 2, ac 15, dex -1, spell attack d20+dex",
        "- hp 12/30\n- init +2\n• ac 15\n* dex -1\n- **spell attack:** d20+dex.",
    ],
)
def test_other_ways_of_typing_it_read_the_same(typed):
    assert read(typed) == read(CLEAN)


def test_a_later_paste_changes_only_what_it_names():
    sheet = read(CLEAN).pasted("ac none, dex 4, current hp 20")
    assert sheet.numbers() == {"hp": 20, "max hp": 30, "dex": 4, "spell attack": "d20+4"}


@pytest.mark.parametrize(
    ("typed", "why", "args"),
    [
        ("str 16 dex", "comma", {}),
        ("sword d20+5 dex 3", "comma", {}),
        ("hp 1,20", "needs a name", {"entry": quoted("20")}),
        ("hp 31/30", "over its maximum", {}),
        ("hp -3", "has to stop at", {"least": 0}),
        ("sword", "needs a name, then a number", {}),
        ("sword d20+str", "cannot be rolled", {"entry": quoted("sword d20+str")}),
        ("gold 1000000", "the most is", {"limit": 999999}),
        ("x" * 33 + " 1", "the longest is", {"limit": 32}),
        (", ".join(f"n{i} 1" for i in range(MAX_NAMED + 1)), "the longest is", {"limit": 40}),
    ],
)
def test_what_is_unclear_is_refused_by_name(typed, why, args):
    with refused(why, **args):
        read(typed)


def test_what_stands_beside_a_number_is_kept():
    sheet = read("STR 16 (+3) DEX 8 (-1), Armour Class 13 (hide, shield), speed 30 ft., slots 3/4")
    assert sheet.named == {"str": 3, "dex": -1, "ac": 13, "speed": 30, "slots": 3}
    assert (
        sheet.as_text() == "str 16 (+3), dex 8 (-1), ac 13 (hide, shield), speed 30 (ft), slots 3/4"
    )
    assert sheet.pasted("slots 5").written("slots") == "4/5"
    assert sheet.corrected("slots", "+9").written("slots") == "4/4"


def test_a_pool_that_was_stored_as_a_roll_is_spent_as_a_pool():
    sheet = FreeformSheet(named={"slots": "3/4"})
    assert sheet.corrected("slots", "-1").written("slots") == "2/4"


def test_the_fullest_sheet_fits_its_form():
    roll = "+".join(["d6"] * (MAX_NOTATION // 3))
    sheet = read(", ".join(f"{'n' * 30}{i} {roll}" for i in range(MAX_NAMED)))
    assert len(sheet.as_text()) <= 4000


def test_any_paste_is_refused_or_survives_being_shown_and_saved():
    pick = random.Random(7)
    names = ["hp", "max hp", "init", "temp", "ac", "dex", "d", "dc", "é", "İ", "a b", "a-", "x2"]
    bits = [*"017+-/()[]!#:=.² ", "30", "d20", "2d6", "dF", "fixed", "none", "dex", "kh1", "adv"]
    kept = 0
    for _ in range(4000):
        text = ", ".join(
            pick.choice(names)
            + pick.choice(" :=")
            + "".join(pick.choices(bits, k=pick.randint(1, 3)))
            for _ in range(pick.randint(1, 2))
        )
        try:
            sheet = read(text)
        except RuleError:
            continue
        kept += 1
        assert read(sheet.as_text()) == sheet, text
        assert FreeformSheet.model_validate_json(sheet.model_dump_json()) == sheet, text
        for name in sheet.rolls:
            sheet.request(sheet.notation(name))
    assert kept > 200
