import pytest

from rules.dice import Dice
from rules.systems import pack, parse, text, unpack
from rules.systems.catalog import LIBRARY
from tests.rules.systems.helpers import rolled, scripted, step

OWN_CASE = ("mothership", "ironsworn", "lancer")


def test_willpower_rerolls_three_plain_failures_once():
    first = rolled("v5 6 hunger 1 vs 3", 2, 7, 3, 4, 5, 1)
    after = first.take(step(first, "willpower"), scripted(6, 6, 1))
    assert [[die.face for die in group.dice] for group in after.groups] == [[6, 7, 6, 1, 5], [1]]
    assert [die.held for die in after.groups[0].dice] == [False, True, False, False, True]
    assert (after.before, after.outcome.id, after.steps) == (first, "success", ())


def test_luck_has_a_price_for_each_better_level():
    roll = rolled("coc 60", 6, 5)
    assert [(one.counter, one.cost) for one in roll.steps[1:]] == [("luck", n) for n in (5, 35, 53)]
    assert roll.take(step(roll, "luck-hard"), scripted()).outcome.id == "hard"
    assert not roll.take(step(roll, "push"), scripted(7, 1)).steps


def test_a_benny_keeps_the_better_roll_unless_it_fails_critically():
    first = rolled("savage d8", 5, 2)
    second = first.take(step(first, "benny"), scripted(2, 3))
    assert (second.total, second.tries[0].total, second.faces) == (5, 3, [5, 2, 2, 3])
    third = second.take(step(second, "benny"), scripted(1, 1))
    assert (third.outcome.id, third.steps) == ("critical-failure", ())


def test_edge_neither_cures_a_glitch_nor_causes_one():
    glitched, clean = rolled("sr 3", 1, 1, 5), rolled("sr 3", 2, 2, 5)
    assert glitched.take(glitched.steps[0], scripted(6, 6)).flags
    assert not clean.take(clean.steps[0], scripted(1, 1)).flags


def test_a_step_can_ask_for_a_number():
    roll = rolled("blades 1 # sneak", 2)
    assert roll.odds(roll.steps[0]) is None
    after = roll.take(roll.steps[0], scripted(4, 2), answer=2)
    assert (after.outcome.id, after.request.label) == ("stress-2", "sneak")


def test_a_typed_push_shows_both_rolls():
    roll = rolled("yze 1 skill 1 gear 1 push", 1, 1, 1, 6)
    assert (roll.before.outcome.id, len(roll.remarks), roll.steps) == ("failure", 2, ())


def test_narrative_dice_carry_their_symbols():
    (group,) = rolled("genesys g", 7).groups
    assert (group.kind.id, group.dice[0].symbols) == ("ability", ("success", "advantage"))


@pytest.mark.parametrize(
    "text",
    [one.example for one in LIBRARY.systems if one.steps and one.id not in OWN_CASE]
    + ["mothership 5 dis", "ironsworn +1 momentum 9", "lancer +0"]
    + ["v5 30 hunger 5 vs 20", "sr 40 limit 12 vs 10", "alien 4 stress 2 push", "weg 30d vs 200"],
)
def test_any_step_fits_a_button_and_comes_back_the_same(text):
    seen = 0
    for seed in range(40):
        dice = Dice(bytes([seed]))
        roll = parse(text).roll(dice)
        while roll.steps and seen < 40:
            chosen, seen = roll.steps[seed % len(roll.steps)], seen + 1
            packed = pack(roll, chosen)
            again, same = unpack(packed)
            assert len(packed) <= 70
            assert (again.faces, again.outcome, same.id) == (roll.faces, roll.outcome, chosen.id)
            roll = roll.take(chosen, dice, answer=2)
    assert seen


def test_the_chance_of_a_higher_total_follows_explosions_as_far_as_it_must():
    roll = parse("savage d4 extra").roll(scripted(4, 4, 2))
    assert roll.higher(roll.steps[0]) == pytest.approx(1 / 4 * 1 / 4 * 2 / 4)


@pytest.mark.parametrize("typed", ["pf2 +3", "pf2 +3 vs 30", "5e +3 check", "5e +3 check vs 30"])
def test_a_natural_20_is_offered_no_reroll(typed):
    assert (len(rolled(typed, 19).steps), rolled(typed, 20).steps) == (1, ())


def test_a_bought_result_shows_no_chance():
    roll = rolled("coc 60", 6, 5)
    assert text.prospect(roll, step(roll, "luck-hard")) == ""
