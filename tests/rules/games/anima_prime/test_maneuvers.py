import pytest

BIG = "3,3,4,4,5,6,6", "ana: /anima maneuver skill:Blades dice:3"


async def test_the_player_picks_which_five_to_keep(fight):
    await fight.roll(*BIG)
    await fight.refuses("bo: [Keep 5 strike]", "not your character")
    await fight.play("restart\nana: [Keep 5 strike]")
    assert fight.pools("ana") == (7, 5, 0)
    await fight.play("ana: [Keep 4 strike]")
    assert fight.pools("ana") == (7, 4, 1)
    await fight.play("ana: /anima breathe")
    await fight.refuses("ana: [Keep 3 strike]", "moved on")


async def test_giving_up_a_six_that_did_not_fit_costs_no_charge(fight):
    await fight.sheet("ana", "charge 5")
    await fight.roll(*BIG)
    assert fight.pools("ana") == (7, 4, 6)
    await fight.play("ana: [Keep 3 strike]\nana: [Keep 5 strike]")
    assert fight.pools("ana") == (7, 5, 5)


async def test_three_marks_pay_two_strike_dice_and_clear(fight):
    await fight.play("gm: /goal add name:Gem difficulty:9")
    await fight.roll("3,1,1,1,1", "ana: /anima maneuver skill:Blades dice:1")
    await fight.roll("1,1,1,1,1", "ana: /anima maneuver skill:Blades dice:1")
    await fight.roll("1,1,1,1", "ana: /anima maneuver skill:Acrobatics dice:1")
    assert fight.number("ana", "strike") == 1
    await fight.roll("1,1,1", "ana: /goal attempt goal:Gem skill:Lore dice:1")
    assert fight.number("ana", "strike") == 3
    assert "✓" not in await fight.play("ana: /character show")


async def test_a_foe_with_one_skill_earns_nothing_from_marks(fight):
    await fight.roll("3,1,1,1", "gm: /anima maneuver dice:1 as:Ogre")
    assert fight.pools("Ogre") == (9, 1, 0)


@pytest.mark.parametrize(
    ("skill", "faces", "says", "marked"),
    [
        ("BLA", "1,1,1,1,1", "1 action + 4 Blades = 5 dice", True),
        ("blades 1", "1,1", "typed 1, sheet 4", True),
        ("２", "1,1,1", "typed 2 for the skill", False),
        ("Climb: 1", "1,1", "1 action + 1 Climb = 2 dice · typed 1 for Climb", False),
        ("0", "1", "1 action die", False),
    ],
)
async def test_a_skill_is_a_name_a_rating_or_both(fight, skill, faces, says, marked):
    assert says in await fight.roll(faces, f"ana: /anima maneuver skill:{skill} dice:1")
    assert ("✓" in await fight.play("ana: /character show")) == marked


async def test_bad_maneuvers_are_refused(fight):
    await fight.sheet("ana", "action 2")
    await fight.refuses("ana: /anima maneuver skill:Blades dice:3", "has only 2 action dice")
    await fight.refuses("ana: /anima maneuver skill:Bladse dice:1", "Did you mean Blades?")
    await fight.refuses("ana: /anima maneuver skill:21 dice:1", "rated from 0 to 20")
    await fight.refuses("ana: /anima maneuver skill:-2 dice:1", "no skill called")
    await fight.refuses("ana: /anima maneuver skill:4 dice:1 charge:1", "costs 1 charge")
    await fight.refuses("ana: /anima maneuver skill:4 dice:1 as:bo", "not your character")


async def test_spending_the_last_die_costs_no_wound(fight):
    await fight.sheet("ana", "action 1")
    await fight.roll("3,3,3", "ana: /anima maneuver skill:Lore dice:1")
    assert (fight.number("ana", "action"), fight.number("ana", "wounds")) == (0, 0)


async def test_a_gift_is_one_die_for_one_maneuver_and_never_returns(fight):
    await fight.play("bo: [Gift a die]\nbo: [ana]")
    await fight.refuses("bo: /anima gift to:ana", "already given")
    await fight.refuses("bo: /anima gift to:Ogre", "Ogre is no ally")
    await fight.roll("1,1,1,1", "ana: /anima maneuver skill:Lore dice:1")
    assert (fight.pools("ana"), fight.pools("bo")) == ((10, 0, 0), (9, 0, 0))
    await fight.roll("1,1,1", "ana: /anima maneuver skill:Lore dice:1")


async def test_a_combined_maneuver_shares_out_at_most_five_each(fight):
    await fight.sheet("ana", "charge 6")
    await fight.roll("3,3,6,6,1", "ana: /anima maneuver skill:Acrobatics dice:2 combined:true")
    await fight.play("bo: [Combine]\nbo: [Minor]")
    out = await fight.roll("3,4,5", "bo: [1 die]")
    assert "out of turn" not in out
    assert fight.line("bo").startswith("✓")
    assert fight.line("ana").startswith("▶")
    await fight.refuses("bo: [Charge die: ana → bo]", "not your character")
    await fight.play("ana: [Charge die: ana → bo]\nana: [Strike die: ana → bo]")
    assert (fight.pools("ana"), fight.pools("bo")) == ((8, 1, 6), (9, 4, 1))
    await fight.refuses("gm: [Charge die: ana → bo]", "already holds 5")
    await fight.refuses("bo: /anima maneuver skill:2 dice:1 combined:true", "cannot combine")


@pytest.mark.parametrize(
    ("ana", "ogre", "faces"),
    [
        (["Quickened"], [], "1,1,1,1"),
        (["Empowered"], [], "1,1,1"),
        ([], ["Darkness"], "1,1"),
        (["Blinded"], ["Darkness"], "1,1"),
        (["Blinded", "Darksighted"], ["Darkness"], "1,1,1"),
        (["Blinded", "blinded"], [], "1,1"),
    ],
)
async def test_conditions_change_the_dice(fight, ana, ogre, faces):
    await fight.afflict("ana", *ana)
    await fight.afflict("Ogre", *ogre)
    await fight.roll(faces, "ana: /anima maneuver skill:Lore dice:1")


async def test_a_roll_never_has_fewer_than_no_dice(fight):
    await fight.afflict("ana", "Blinded", "Slowed")
    out = await fight.play("ana: /anima maneuver skill:0 dice:1 bonus:-3")
    assert "= 0 dice" in out
    assert fight.pools("ana") == (10, 0, 0)


async def test_a_team_with_too_many_passes_for_one_card_picks_the_giver_first(fight, monkeypatch):
    monkeypatch.setattr("bot.games.anima_prime.results._MOST_PASSES", 1)
    await fight.roll("3,3,6,6,1", "ana: /anima maneuver skill:Acrobatics dice:2 combined:true")
    await fight.play("bo: [Combine]\nbo: [Minor]")
    await fight.roll("3,4,5", "bo: [1 die]")
    strike = fight.pools("bo")[1]
    await fight.play("ana: [From ana]\nana: [Strike die: ana → bo]")
    assert fight.pools("bo")[1] == strike + 1
