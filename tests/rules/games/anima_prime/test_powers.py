"""Saved powers and eidolons."""

import pytest

LANCE = "power Fire Lance cost 2 bonus 3 strike"


@pytest.mark.parametrize(("conditions", "left"), [([], 1), (["Hexed"], 0)])
async def test_a_power_buys_bonus_dice(fight, conditions, left):
    await fight.sheet("ana", f"strike 1, charge 3, {LANCE}")
    await fight.afflict("ana", *conditions)
    await fight.refuses("ana: /anima maneuver skill:4 dice:1 power:fire", "It is for strikes")
    await fight.refuses("ana: /anima power name:Fire Lance", "adds dice to a roll")
    await fight.play("ana: /anima strike\nana: [Fire Lance]")
    assert "1 strike + 3 Fire Lance = 4 dice" in await fight.roll("1,1,1,1", "ana: [1 die]")
    assert fight.pools("ana") == (10, 1, left)
    await fight.refuses("ana: /anima strike dice:1 power:Fire Lance", "Maneuver for 6s")


async def test_a_power_helps_an_achievement(fight):
    await fight.sheet("ana", "strike 1, charge 1, power Focus cost 1 +2")
    await fight.play("gm: /goal add name:Gem difficulty:4")
    out = await fight.roll(
        "3,3,3,3,3", "ana: /anima achieve goal:Gem dice:1 skill:Lore power:Focus"
    )
    assert "ana achieves Gem" in out


async def test_a_power_gives_a_condition(fight):
    await fight.sheet("ana", "charge 6, power Venom cost 1 poisoned, power Ward cost 2 Shielded")
    await fight.play("ana: [My turn]\nana: [Venom]\nana: [Ogre]\nana: /anima power name:Ward")
    assert "Poisoned" in fight.line("Ogre")
    assert (fight.number("ana", "defense"), fight.number("ana", "charge")) == (3, 3)
    await fight.refuses("ana: /anima power name:Mire", "type its cost")
    out = await fight.play("ana: /anima power name:Mire charge:1 condition:slowed")
    assert "typed cost 1" in out
    assert "Ogre is Slowed" in out
    assert "typed cost 0, sheet 1" in await fight.play("ana: /anima power name:Venom charge:0")


async def test_the_diseased_cannot_heal(fight):
    await fight.sheet("ana", "charge 2, power Mend cost 1 heal 1")
    await fight.sheet("bo", "wounds 2")
    await fight.play("ana: /anima power name:Mend target:bo")
    assert fight.number("bo", "wounds") == 1
    await fight.afflict("bo", "Diseased")
    await fight.refuses("ana: /anima power name:Mend target:bo", "Diseased")


async def test_an_eidolon_comes_back_with_the_pools_that_it_left_with(fight):
    await fight.sheet("ana", "charge 6, eidolon Ember level 1 skill 2, eidolon Frost level 0")
    await fight.refuses("ana: /anima summon", "several eidolons")
    await fight.play("ana: [My turn]\nana: [Summon Ember]")
    assert fight.number("ana", "charge") == 4
    await fight.refuses("ana: /anima summon name:Frost", "Ember is already out")
    await fight.refuses("ana: /anima dismiss", "Only a GM")
    await fight.play("ana: /conflict next who:Ember")
    await fight.roll("3,3,6", "ana: /anima maneuver dice:1")
    await fight.play("""
        gm: /anima breathe as:Ogre
        bo: /anima breathe
        bo: /conflict next who:ana
        ana: /anima dismiss
    """)
    assert "Ember" not in fight.table.board()
    await fight.play("ana: /anima summon name:Ember")
    assert fight.pools("Ember") == (9, 2, 1)
    await fight.play("gm: /conflict close\ngm: /conflict start")
    await fight.play("ana: /set who:ana field:charge value:2\nana: /anima summon name:Ember")
    assert fight.pools("Ember") == (10, 0, 0)


async def test_a_badly_wounded_eidolon_leaves_until_a_scene_heals_it(fight):
    await fight.sheet("ana", "charge 6, eidolon Ember level 0 wound limit 2")
    await fight.sheet("Ogre", "strike 4")
    await fight.play("ana: /anima summon")
    out = await fight.roll("3,3,3,3", "gm: /anima strike target:Ember dice:4 as:Ogre")
    assert "Ember defeated" in out
    assert "Ember" not in fight.table.board()
    await fight.refuses("ana: /anima summon", "too badly wounded")
    await fight.play("gm: /conflict close\ngm: /scene next\nana: [Heal an eidolon]")
    await fight.play("gm: /conflict start\nana: /anima summon")
    assert fight.number("Ember", "wounds") == 1


async def test_an_eidolon_leaves_with_its_summoner_who_writes_its_outcome(fight):
    await fight.sheet("ana", "charge 1, eidolon Ember level 0")
    await fight.play("ana: /anima summon\ngm: /goal add name:Gem difficulty:0")
    await fight.sheet("Ember", "strike 1")
    await fight.roll("3,3,3,3", "ana: /goal attempt goal:Gem dice:1 as:Ember")
    assert "Mine" in await fight.play("ana: [Outcome]\nana: {outcome: Mine}")
    await fight.play("ana: /conflict remove who:ana")
    assert "Allies" not in fight.table.board()
