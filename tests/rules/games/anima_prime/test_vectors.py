"""The worked examples of the rules, in order."""

import pytest

from rules.games.anima_prime.arithmetic import wounds_dealt

GEM = "gm: /goal add name:Take the Gem difficulty:5"
GRAB = "ana: /goal attempt goal:Take the Gem dice:4 skill:Blades"


async def test_01_a_maneuver_sorts_its_dice_and_marks_the_skill(fight):
    await fight.roll("1,2,3,4,5,6", "ana: /anima maneuver skill:Blades dice:2")
    assert fight.pools("ana") == (8, 3, 1)
    assert fight.number("ana", "tokens") == 0
    assert "Blades 4 ✓ · Acrobatics 3 · Lore 2" in await fight.play("ana: /character show")


async def test_02_with_no_successes_the_action_dice_return(fight):
    await fight.roll("1,2,2", "ana: /anima maneuver skill:Lore dice:1")
    assert fight.pools("ana") == (10, 0, 0)


async def test_03_five_successes_earn_a_token(fight):
    await fight.roll("3,3,4,5,6", "ana: /anima maneuver skill:Acrobatics dice:2")
    assert fight.pools("ana") == (8, 4, 1)
    assert fight.number("ana", "tokens") == 1


async def test_04_five_dice_are_kept_with_sixes_first(fight):
    await fight.roll("3,3,4,4,5,6,6", "ana: /anima maneuver skill:Blades dice:3")
    assert fight.pools("ana") == (7, 3, 2)
    assert fight.number("ana", "tokens") == 1


async def test_05_a_gift_die_is_rolled_and_charge_over_the_cap_is_lost(fight):
    await fight.play("ana: /set who:ana field:charge value:5\nbo: /anima gift to:ana")
    await fight.roll("6,6,3,1", "ana: /anima maneuver skill:Lore dice:1")
    assert fight.pools("ana") == (9, 1, 6)
    assert fight.pools("bo") == (9, 0, 0)


async def test_06_a_hit_spends_the_dice_and_a_six_gives_no_charge(fight):
    await fight.sheet("ana", "strike 5")
    await fight.roll("3,4,6,1", "ana: /anima strike target:Ogre dice:4")
    assert fight.number("Ogre", "wounds") == 1
    assert fight.pools("ana") == (10, 1, 0)


async def test_07_a_tie_misses_and_the_dice_return(fight):
    await fight.sheet("ana", "strike 5")
    assert "Ogre: miss" in await fight.roll("3,4,1,2", "ana: /anima strike target:Ogre dice:4")
    assert fight.number("Ogre", "wounds") == 0
    assert fight.pools("ana") == (10, 5, 0)


@pytest.mark.parametrize(("reading", "wounds"), [("reach", [1, 2, 2, 3]), ("beat", [1, 1, 2, 2])])
def test_08_wounds_against_defense_two(reading, wounds):
    assert [wounds_dealt(successes, 2, {"wounds": reading}) for successes in (3, 4, 5, 6)] == wounds


async def test_09_weakened_and_shielded_both_raise_the_defense(fight):
    await fight.sheet("ana", "strike 5")
    await fight.afflict("ana", "Weakened")
    await fight.afflict("Ogre", "Shielded")
    out = await fight.roll("3,3,3,3,1", "ana: /anima strike target:Ogre dice:5")
    assert "Ogre: miss" in out
    assert "against defense 4" in out
    await fight.roll("3,3,3,3,3", "ana: /anima strike target:Ogre dice:5")
    assert fight.number("Ogre", "wounds") == 1


async def test_10_and_12_six_successes_win_a_five_and_lock_it(fight):
    await fight.sheet("ana", "strike 4")
    await fight.play(GEM)
    await fight.roll("3,3,4,5,6,6,1,2", GRAB)
    assert "✓ Take the Gem [5] · achieved by ana" in fight.table.board()
    assert fight.pools("ana") == (10, 0, 0)
    await fight.sheet("bo", "strike 4")
    await fight.refuses("bo: /goal attempt goal:Take the Gem dice:4 skill:4", "it is locked")


async def test_11_five_successes_leave_it_open(fight):
    await fight.sheet("ana", "strike 4")
    await fight.play(GEM)
    await fight.roll("3,3,4,5,6,1,1,2", GRAB)
    assert "Take the Gem [5], needs 6" in fight.table.board()
    assert fight.pools("ana") == (10, 4, 0)


async def test_13_a_goal_left_open_waits_for_the_gm(fight):
    await fight.sheet("ana", "strike 12")
    await fight.play("gm: /goal add name:Free the prisoner difficulty:3")
    await fight.refuses(
        "ana: /anima strike target:Ogre dice:6",
        "This could end the conflict with Free the prisoner still open",
    )
    assert "Ogre defeated" in await fight.roll("3,3,3,3,3,3", "ana: [6 dice]")
    await fight.refuses("ana: /goal attempt goal:Free dice:6 skill:4", "too late")
    out = await fight.play("gm: [Close]")
    assert "Free the prisoner [3] was not achieved" in out
    assert "status quo until the GM rules" in out


@pytest.mark.parametrize(
    "goals", [[("East", 3, 1, 3), ("West", 3, 1, 2)], [("Fortifications", 5, 2, 2)]]
)
async def test_14_the_fortifications(fight, goals):
    await fight.sheet("Ogre", "defense 4")
    await fight.sheet("ana", "strike 4")
    for name, difficulty, by, left in goals:
        await fight.play(f"gm: /goal add name:{name} difficulty:{difficulty} weakens:Ogre by:{by}")
        faces = ",".join("4" * (difficulty + 1) + "1" * (5 - difficulty))
        await fight.roll(faces, f"ana: /goal attempt goal:{name} dice:2 skill:Blades")
        assert fight.number("Ogre", "defense") == left


@pytest.mark.parametrize(("before", "after"), [(3, 5), (9, 10)])
async def test_15_catching_your_breath(fight, before, after):
    await fight.sheet("ana", f"action {before}")
    await fight.play("ana: /anima breathe")
    assert fight.number("ana", "action") == after


async def test_16_an_empty_action_pool(fight):
    await fight.sheet("ana", "action 0, strike 3")
    await fight.refuses("ana: /anima maneuver skill:Blades dice:1", "has no action dice")
    await fight.roll("3,3,3", "ana: /anima strike target:Ogre dice:3")
    assert (fight.number("ana", "wounds"), fight.number("Ogre", "wounds")) == (1, 1)
    await fight.play("ana: /anima breathe")
    assert (fight.number("ana", "action"), fight.number("ana", "wounds")) == (2, 1)


async def test_17_blinded_and_slowed_cost_a_die_each(fight):
    await fight.afflict("ana", "Blinded", "slowed")
    out = await fight.roll("1,2,3,4,5", "ana: /anima maneuver skill:Blades dice:3")
    assert "3 action + 4 Blades − 1 Slowed − 1 Blinded = 5 dice" in out


async def test_18_poison_ends_with_the_last_action_die(fight):
    await fight.sheet("ana", "action 1")
    await fight.afflict("ana", "Poisoned")
    await fight.play("gm: /conflict next who:ana")
    assert fight.number("ana", "action") == 0
    assert "Poisoned" not in fight.line("ana")


async def test_19_the_end_of_a_conflict(fight):
    await fight.sheet("ana", "action 4, strike 5, charge 5, wounds 2")
    out = await fight.play("gm: /conflict close")
    assert "ana · action 7 · strike 0 · charge 2 · wounds 2/3" in out


async def test_20_a_scene_gives_one_benefit(fight):
    await fight.sheet("ana", "action 3, wounds 2")
    await fight.play("gm: /conflict close\ngm: /scene next\nana: [Refill]")
    await fight.refuses("ana: /anima benefit take:Heal", "gives just one")
    await fight.refuses("ana: [Heal]", "gives just one")
    sheet = await fight.play("ana: /character show")
    assert "action 10" in sheet
    assert "wounds 2/3" in sheet
