import pytest

from rules.dice.finding import commanded, find


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("The rocks fall: take 2d6 + 3.", ["2d6 + 3"]),
        ("Take 2D6!", ["2D6"]),
        ("Roll 3d6! for luck", ["3d6!"]),
        ("give me 4d6k3, then 8d10>=7 please", ["4d6k3", "8d10>=7"]),
        ("a d20–1 vs DC 15 with advantage, ok?", ["d20–1 vs DC 15 with advantage"]),
        ("+4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) plus 3 (1d6).", ["d20+4", "1d6 + 2", "1d6"]),
        ("Melee Attack Roll: +7, reach 10 ft.", ["d20+7"]),
        ("It deals [[ (2d6+1)*2 ]] now", [" (2d6+1)*2 "]),
        ("(that is (1d4+1)*2)", ["(1d4+1)*2"]),
        ("so 5 + 1d8[fire] - the usual", ["5 + 1d8[fire]"]),
        ("swing for 1d8 + str + 2, or 1d4 + your level", ["1d8 + str + 2", "1d4"]),
        ("Result: 2d20kh1 (15, ~3~) + 5 = 20", ["2d20kh1 + 5"]),
        ("2d6 ( 3 4 ) × 2\n4dF and d%", ["2d6 × 2", "4dF", "d%"]),
        ("R2D2 had 3 dogs and 2 days, at https://x.test/2d6 :d20_4: with a pdf", []),
    ],
)
def test_each_roll_is_found_whole(text, rolls):
    assert [found.notation for found in find(text, "str".__eq__)] == rolls


def test_words_that_are_added_to_dice_are_not_lost():
    [found] = find("Heal 1d8 + your Wisdom modifier. Nice", lambda word: False)
    assert found.unread == "+ your Wisdom modifier"


@pytest.mark.parametrize("text", ["!r 1d20 adv", "/roll dice: 1d20 adv", " .ROLL 1d20 adv"])
def test_another_bots_command_is_taken_as_typed(text):
    assert commanded(text) == "1d20 adv"
