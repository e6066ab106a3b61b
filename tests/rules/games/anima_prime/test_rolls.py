"""Strikes, achievements, their odds, and trait rerolls."""

import pytest

STRIKE = "ana: /anima strike target:Ogre dice:4"


@pytest.fixture
async def stubborn(fight):
    await fight.sheet("ana", "strike 6, trait Stubborn")
    await fight.play("ana: /set who:ana field:Stubborn value:1")
    return fight


async def test_each_number_of_strike_dice_shows_its_chance(fight):
    await fight.sheet("ana", "strike 9")
    await fight.refuses(
        "ana: /anima strike",
        "[2 dice · 0%] [3 dice · 30%] [4 dice · 59%] [5 dice · 79%]",
    )
    await fight.afflict("ana", "Empowered")
    await fight.refuses("ana: /anima strike", "[2 dice · 30%]")
    await fight.play("gm: /goal add name:Gem difficulty:5")
    await fight.refuses("ana: /goal attempt goal:Gem skill:Blades", "[2 dice · 9%] [3 dice · 26%]")


async def test_a_typed_defense_replaces_the_sheets(fight):
    await fight.sheet("ana", "strike 4")
    out = await fight.roll("3,3,1,1", f"{STRIKE} defense:1")
    assert "typed defense 1, sheet 2" in out
    assert fight.number("Ogre", "wounds") == 2


async def test_the_house_rules(fight):
    await fight.sheet("ana", "strike 4, action 1")
    await fight.play("""
        gm: /campaign rule name:wounds value:beat
        gm: /campaign rule name:breath value:3
        ana: /anima breathe
    """)
    await fight.roll("3,3,3,3", STRIKE)
    assert (fight.number("Ogre", "wounds"), fight.number("ana", "action")) == (1, 4)


async def test_the_defeated_neither_act_nor_are_struck(fight):
    await fight.play("gm: /anima foe name:Imps type:swarm defense:1 wound-limit:2")
    await fight.sheet("ana", "strike 9")
    await fight.roll("3,3,3,3", "ana: /anima strike target:Imps dice:4")
    assert "swarm" in fight.line("Imps")
    assert (fight.number("Imps", "wounds"), fight.number("Ogre", "wounds")) == (2, 0)
    await fight.refuses("ana: /anima strike target:Imps dice:1", "already defeated")
    await fight.refuses("gm: /anima breathe as:Imps", "is defeated")
    await fight.refuses("ana: /anima strike target:ana dice:1", "Nobody strikes themselves")
    await fight.refuses("bo: /anima strike target:Ogre dice:1", "has no strike dice")


async def test_an_action_resolves_before_its_own_wound_defeats_the_actor(fight):
    await fight.sheet("ana", "action 0, strike 4, wounds 2")
    out = await fight.roll("3,3,3,3", STRIKE)
    assert out.index("Strike → Ogre: 2 wounds") < out.index("ana defeated")
    assert fight.number("Ogre", "wounds") == 2


async def test_only_a_blow_that_could_end_the_conflict_is_held_back(fight):
    await fight.sheet("ana", "strike 12")
    await fight.play("gm: /goal add name:Gem difficulty:5")
    await fight.roll("1,1,1,1", STRIKE)
    await fight.refuses(f"{STRIKE} bonus:2", "could end the conflict")
    await fight.play("gm: /anima foe name:Imp")
    await fight.roll("1,1,1,1,1,1", f"{STRIKE} bonus:2")


async def test_a_choice_made_before_the_goal_appeared_is_asked_again(fight):
    await fight.sheet("ana", "strike 6")
    await fight.play("ana: /anima strike\ngm: /goal add name:Gem difficulty:5")
    await fight.refuses("ana: [6 dice]", "could end the conflict")


async def test_the_gm_is_warned_too_and_may_close_once_the_party_is_down(fight):
    await fight.sheet("Ogre", "strike 6")
    await fight.sheet("bo", "wounds 3")
    await fight.play("gm: /goal add name:Gem difficulty:5")
    await fight.refuses("gm: /anima strike target:ana dice:6 as:Ogre", "could end the conflict")
    assert "whole party is down" in await fight.roll("3,3,3,3,3,3", "gm: [6 dice]")
    assert "ana · action 10 · strike 0 · charge 0 · wounds 2/3" in await fight.play("gm: [Close]")


async def test_a_trait_rerolls_the_ones_and_twos_once(stubborn):
    out = await stubborn.roll("3,1,2,6", STRIKE)
    assert "reaches 3 with 89%" in out
    assert stubborn.number("Ogre", "wounds") == 0
    await stubborn.refuses("ana: /anima breathe", "First settle a trait reroll")
    await stubborn.refuses("bo: [Reroll]", "for ana or a GM")
    await stubborn.refuses("gm: /conflict close", "Still waiting for ana")
    out = await stubborn.play("restart\ndice: 5,1\nana: [Reroll]")
    assert "3 5 1 6" in out
    assert "Stubborn rerolled 1 2" in out
    assert (stubborn.number("Ogre", "wounds"), stubborn.number("ana", "strike")) == (1, 2)
    await stubborn.refuses("ana: [Keep the roll]", "already settled")
    assert "☐ Stubborn" in await stubborn.play("ana: /character show")


@pytest.mark.parametrize("steps", ["ana: [Keep the roll]", "gm: [Waiting]\ngm: [Cancel]"])
async def test_a_roll_that_is_kept_counts_and_the_trait_stays_checked(stubborn, steps):
    await stubborn.roll("3,3,3,1", STRIKE)
    await stubborn.play(steps)
    assert stubborn.number("Ogre", "wounds") == 1
    assert "☑ Stubborn" in await stubborn.play("ana: /character show")


async def test_no_reroll_is_offered_when_it_could_change_nothing(stubborn):
    await stubborn.play("gm: /goal add name:Gem difficulty:1")
    out = await stubborn.roll("3,3,1", "ana: /goal attempt goal:Gem dice:1 skill:Lore")
    assert "ana achieves Gem" in out


async def test_a_goal_won_during_a_reroll_has_one_winner(stubborn):
    await stubborn.sheet("bo", "strike 1")
    await stubborn.play("gm: /goal add name:Gem difficulty:1")
    await stubborn.roll("3,1,1", "ana: /goal attempt goal:Gem dice:1 skill:Lore")
    await stubborn.roll("3,3,3", "bo: /goal attempt goal:Gem dice:1 skill:2")
    await stubborn.refuses("ana: [Reroll]", "Keep the roll")
    assert "settled in the meantime" in await stubborn.play("ana: [Keep the roll]")
    assert "achieved by bo" in stubborn.table.board()
    assert stubborn.number("ana", "strike") == 6


async def test_a_target_that_left_during_a_reroll_costs_no_dice(stubborn):
    await stubborn.roll("3,3,3,1", STRIKE)
    await stubborn.play("gm: /conflict remove who:Ogre")
    assert "no target left" in await stubborn.play("ana: [Keep the roll]")
    assert stubborn.number("ana", "strike") == 6


async def test_two_attempts_at_once_have_one_winner(fight):
    await fight.sheet("ana", "strike 1")
    await fight.sheet("bo", "strike 1")
    await fight.play("gm: /goal add name:Gem difficulty:1\ndice: 3,3,3,3")
    attempt = "/goal attempt goal:Gem dice:1 skill:1"
    out = await fight.table.together(f"ana: {attempt}", f"bo: {attempt}")
    assert out.count("achieves Gem") == out.count("it is locked") == 1
    assert fight.number("ana", "strike") + fight.number("bo", "strike") == 1


async def test_an_achievement_takes_one_to_six_dice(fight):
    await fight.sheet("ana", "strike 9")
    await fight.play("gm: /goal add name:Gem difficulty:1")
    for dice in (0, 7):
        await fight.refuses(f"ana: /goal attempt goal:Gem skill:4 dice:{dice}", "1 to 6")


async def test_a_question_changes_nothing_and_keeps_the_typed_dice(fight):
    await fight.refuses("cy: /anima maneuver dice:1 say:Up the wall", "Which skill?")
    assert "cy" not in (await fight.play("gm: /character list")).partition("\n")[2]
    await fight.play("restart\ndee: /conflict join")
    out = await fight.roll("3,3,6,1,1", "cy: [Major 4]")
    assert "Up the wall" in out
    assert fight.pools("cy") == (9, 2, 1)


async def test_a_newcomer_sees_the_odds_before_they_have_a_seat(fight):
    await fight.refuses("cy: /anima maneuver skill:2", "Spend how many action dice?")
    await fight.roll("3,3,6", "cy: [1 die]")
    assert fight.pools("cy") == (9, 2, 1)


async def test_picking_a_target_keeps_the_typed_dice(fight):
    await fight.play("""
        gm: /anima foe name:Soldiers
        expect: Enter Soldiers
        gm: /set who:ana field:strike value:6
        ana: /anima strike dice:3
    """)
    assert "] 3 strike dice\n" in await fight.roll("3,4,5", "ana: [Soldiers]")
    assert fight.number("Soldiers", "wounds") == 1


async def test_narration_skips_the_new_round_and_the_poison(fight):
    await fight.afflict("ana", "Poisoned")
    await fight.play("""
        gm: /goal add name:Flee difficulty:3 rounds:1
        ana: /anima breathe
        bo: /anima breathe
        gm: /anima breathe as:Ogre
    """)
    out = await fight.play("ana: /anima breathe say:Phew")
    told = ("Round 2", "Time ran out", "Poisoned: ana", "ana · Catch breath", "] Phew")
    assert sorted(told, key=out.index) == list(told)


async def test_someone_alone_is_not_asked_who_goes_next(table):
    await table.play("""
        gm: /conflict start game:anima-prime
        ana: /anima breathe
        expect: End turn
        expect not: Who goes next
    """)


async def test_an_idle_button_does_not_roll_at_other_odds_than_it_shows(fight):
    await fight.sheet("ana", "strike 4")
    await fight.play("ana: /anima strike")
    await fight.sheet("Ogre", "defense 3")
    await fight.refuses("ana: [4 dice]", "The odds have changed")
    assert "Ogre: 1 wound" in await fight.roll("3,3,3,3", "ana: [4 dice]")
