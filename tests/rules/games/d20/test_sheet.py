from pathlib import Path

import pytest

from rules.games.d20.deeds import deeds_of
from rules.games.d20.sheet import FifthSheet, PathfinderSheet
from rules.sheets import d20
from rules.sheets.d20.written import sections_of

FULL = (
    "level 3, cr 1/2, hp 20/24, temp hp 2, ac 16, init +4, spell dc 13, str 16, dex +2, "
    "dex save +5, stealth +4, resist fire, resist cold (except magical), immune poisoned, "
    "Axe +5 1d8+3 slashing, claw +5 1d4 slashing, multiattack 2 claw, slots 2, ki 1/3 short, "
    "trait Pack Tactics"
)
SHEET = FifthSheet().pasted(FULL)
ENTRIES = [entry for section in sections_of(SHEET.creature) for entry in section]


def edited(sheet, opened_with, text):
    return sheet.pasted(sheet.edits(opened_with, text))


@pytest.mark.parametrize("entry", [entry for entry in ENTRIES if not entry.startswith("claw")])
def test_an_entry_that_is_deleted_in_the_form_goes_and_no_other(entry):
    rest = [other for other in ENTRIES if other != entry]
    after = edited(SHEET, SHEET.as_text(), "\n".join(rest))
    assert [one for section in sections_of(after.creature) for one in section] == rest


def test_what_play_changed_while_the_form_was_open_stands():
    played, opened = SHEET.changed_by(-7).corrected("ki", "-1"), SHEET.as_text()
    after = edited(played, opened, opened.replace("ac 16", "ac 18"))
    assert after == played.corrected("ac", "18")


def test_a_score_is_set_as_a_score_and_rolled_as_its_modifier():
    sheet = SHEET.corrected("str", "+2").corrected("dex", "3")
    assert (sheet.numbers()["str"], sheet.roll_names()["str"]) == (18, 4)
    assert sheet.roll_names()["dex"] == 3


@pytest.mark.parametrize(("typed", "left"), [("-1", "0/3"), ("+9", "3/3"), ("5", "5/5")])
def test_a_counter_is_set_like_a_pool(typed, left):
    counter = SHEET.corrected("ki", typed).creature.counter("ki")
    assert f"{counter.left}/{counter.most}" == left


def test_every_monster_of_ours_has_something_to_do():
    text = (Path(__file__).parents[2] / "sheets/d20/monsters.md").read_text("utf-8")
    for found in d20.read_blocks(text):
        kind = FifthSheet if found.creature.game == "5e" else PathfinderSheet
        sheet = kind().with_creature(found.creature)
        assert deeds_of(sheet.creature)[0].is_attack
        assert kind.model_validate_json(sheet.model_dump_json()) == sheet


@pytest.mark.parametrize(
    ("printed", "typed"),
    [
        (
            "Axe. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. "
            "Hit: 7 (1d8 + 3) slashing damage.",
            "Axe +5 1d8+3 slashing",
        ),
        (
            "Dart. Ranged Attack Roll: +4, range 20/60 ft. "
            "Hit: 4 (1d4 + 2) Piercing damage plus 3 (1d6) Fire damage.",
            "Dart +4 1d4+2 piercing plus 1d6 fire (ranged)",
        ),
    ],
)
def test_an_attack_as_a_book_prints_it(printed, typed):
    assert FifthSheet().pasted(f"hp 9, {printed}") == FifthSheet().pasted(f"hp 9, {typed}")
