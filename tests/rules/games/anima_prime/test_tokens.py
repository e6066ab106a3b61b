OGRE_HITS_ANA = "3,3,3,3", "gm: /anima strike target:ana dice:4 as:Ogre"


async def test_one_more_action_is_never_a_maneuver(fight):
    await fight.sheet("ana", "tokens 1, strike 3")
    await fight.refuses("ana: /anima token spend:One more action", "still has an action")
    await fight.play("ana: /anima breathe\nana: [One more action]")
    assert fight.number("ana", "tokens") == 0
    await fight.refuses("ana: /anima maneuver skill:4 dice:1", "cannot be a maneuver")
    assert "extra action" in await fight.roll("3,3,3", "ana: /anima strike dice:3")
    await fight.refuses("ana: /anima token spend:One more action", "costs 1 Awesome Token")


async def test_a_weapon_is_lost_won_back_and_lost_again(fight):
    await fight.sheet("Ogre", "tokens 2")
    await fight.refuses("gm: /anima token spend:Disarm target:ana as:Ogre", "not seen to hold")
    await fight.sheet("ana", "soulbound weapon, strike 1")
    out = await fight.play("gm: /anima token spend:Disarm target:ana as:Ogre")
    assert "Recover the weapon of ana [3], needs 4" in out
    assert "Disarmed" in fight.line("ana")
    await fight.refuses("gm: /anima token spend:Disarm target:ana as:Ogre", "not seen to hold")
    await fight.roll("3,3,3,3,1", "ana: /goal attempt goal:Recover dice:1 skill:Blades")
    assert "Disarmed" not in fight.line("ana")
    await fight.play("gm: [My turn]\ngm: [Ogre]\ngm: [Disarm ana]")
    goal, wait = (line for line in fight.table.board().splitlines() if "Recover the" in line)
    assert goal.startswith("Recover the weapon of ana [3], needs 4")
    assert "Waiting for ana: a goal's outcome" in wait
    assert "Disarmed" in fight.line("ana")
    assert fight.number("Ogre", "tokens") == 0


async def test_a_weak_spot_is_worth_five_dice(fight):
    await fight.sheet("ana", "tokens 1, strike 1")
    await fight.refuses("ana: /anima strike dice:1 weak-spot:true", "no known Weak Spot")
    await fight.afflict("Ogre", "weak spot")
    await fight.refuses("ana: /anima token spend:Weak Spot", "[1 die · 90%]")
    await fight.roll("1,1,1,1,1,1", "ana: [1 die]")
    assert (fight.number("ana", "tokens"), fight.number("ana", "strike")) == (0, 1)


async def test_one_strike_at_two_enemies_meets_each_defense(fight):
    await fight.play("gm: /anima foe name:Knight defense:4")
    await fight.sheet("ana", "tokens 3, strike 4")
    await fight.refuses("ana: /anima token spend:Strike two", "Name both")
    await fight.refuses("ana: /anima strike target:Ogre also:Ogre dice:4", "one target twice")
    await fight.play("ana: /anima strike\nana: [Ogre]\nana: [Also Knight]")
    out = await fight.roll("3,3,3,3", "ana: [4 dice]")
    assert "Strike → Ogre: 2 wounds · Knight: miss" in out
    assert (fight.number("ana", "tokens"), fight.number("ana", "strike")) == (0, 0)


async def test_an_ally_takes_the_wounds_before_they_land(fight):
    await fight.sheet("Ogre", "strike 8")
    await fight.sheet("bo", "tokens 4")
    await fight.sheet("ana", "wounds 2")
    await fight.refuses("bo: /anima token spend:Take the wounds", "No blow")
    assert "defeated" not in await fight.roll(*OGRE_HITS_ANA)
    await fight.refuses("ana: [Take the wounds]", "bo is not your character")
    await fight.play("restart\nbo: /anima token spend:Take the wounds")
    assert [fight.number(who, "wounds") for who in ("ana", "bo")] == [2, 2]
    assert fight.number("bo", "tokens") == 2
    await fight.refuses("ana: [Let it land]", "already settled")
    await fight.roll(*OGRE_HITS_ANA)
    assert "ana defeated" in await fight.play("bo: [Let it land]")
    assert fight.number("bo", "tokens") == 2


async def test_a_blow_still_lands_if_the_guard_leaves_or_the_gm_cancels(fight):
    await fight.sheet("Ogre", "strike 4")
    await fight.sheet("bo", "tokens 2")
    await fight.roll(*OGRE_HITS_ANA)
    await fight.play("bo: /conflict remove who:bo\ngm: [Waiting]\ngm: [Cancel]")
    assert fight.number("ana", "wounds") == 2
