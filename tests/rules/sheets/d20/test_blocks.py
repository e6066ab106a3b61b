from pathlib import Path

import pytest

from rules.errors import RuleError
from rules.sheets.d20 import Creature, is_stat_block, pasted, read_blocks

MONSTERS = Path(__file__).with_name("monsters.md").read_text(encoding="utf-8")
TYPED = {
    "Kiln Hound": "cr 1, ac 14, hp 26 (4d8+8), str 15 dex 12 con 14 int 4 wis 11 cha 6, "
    "con save +4, resist fire, resist slashing (except magical), multiattack 2 bites, "
    "Bite +4 1d6+2 piercing + 1d4 fire, Cinder Cough dex dc 12 2d6 fire half recharge 5",
    "Ledger Moth": "cr 1/8, ac 12, init +4, hp 5 (2d4), str 3 dex 15 con 10 int 12 wis 10 cha 8, "
    "dex save +4, con save +2, immune psychic, charmed, "
    "Paper Cut +4 1 slashing extra 1d4 poison, Audit wis dc 11 1/day",
    "Weir Lurker": "level -1, perception +5, str +2 dex +3 con +1 int -4 wis +1 cha -2, ac 15, "
    "fort +4, ref +8, will +2, hp 9, weak fire 2, resist physical 2 (except silver), "
    "hook +7 1d4+2 piercing plus 1 persistent bleed (agile, deadly d8), "
    "Silt Spray 2d4 acid dc 14 basic reflex",
}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "  \n\n"])
def test_each_layout_gives_the_numbers_that_typing_does(ending):
    found = read_blocks("\ufeff" + MONSTERS.replace("\n", ending))
    assert [(each.name, each.creature, each.missing) for each in found] == [
        (name, pasted(Creature(game=game), text), ())
        for (name, text), game in zip(TYPED.items(), ("5e", "5e", "pf2"), strict=True)
    ]


def test_dice_that_have_no_place_are_listed():
    assert [note.args["name"] for each in read_blocks(MONSTERS) for note in each.skipped] == [
        "Audit"
    ]


def test_a_number_out_of_range_is_missing():
    hound = read_blocks(MONSTERS.replace("** 14", "** 1400"))[0]
    assert (hound.creature.ac, [note.id for note in hound.missing]) == (None, ["AC"])


def test_other_text_is_no_stat_block():
    assert is_stat_block(MONSTERS)
    assert not is_stat_block("ac 16\nhp 24\nsword +5 1d8")
    with pytest.raises(RuleError):
        read_blocks("Dear diary")
