"""Turns, scenes, retirement, secret foes, and rolls with no campaign."""

import pytest


async def test_each_actor_names_the_next(fight):
    await fight.play("gm: /conflict next who:bo\nbo: /anima breathe\nbo: [Ogre]")
    assert fight.line("Ogre").startswith("▶")
    await fight.play("gm: /anima breathe\ngm: [ana]\nana: /anima breathe")
    assert "Round 2" in await fight.play("ana: [Ogre]")
    assert "this round" not in await fight.play("gm: /anima breathe")


async def test_acting_takes_the_turn_and_opens_the_next_round(fight):
    await fight.afflict("bo", "Poisoned")
    await fight.sheet("bo", "action 3")
    out = await fight.play("ana: /anima breathe\nbo: /anima breathe\ngm: /anima breathe as:Ogre")
    assert "out of turn" not in out
    assert fight.number("bo", "action") == 4
    assert "Round 2" in await fight.play("bo: /anima breathe")
    assert fight.number("bo", "action") == 5


async def test_an_action_out_of_order_is_allowed_and_remarked_on(fight):
    await fight.play("gm: /conflict next who:ana")
    assert "out of turn" in await fight.play("bo: /anima breathe")
    assert fight.line("ana").startswith("▶")
    assert "action 2 this round" in await fight.play("bo: /anima breathe")
    assert "Catch breath" not in await fight.play("bo: [My turn]")
    await fight.play("gm: /conflict next who:bo")
    assert "this round" not in await fight.play("bo: /anima breathe")


async def test_a_new_player_goes_through_a_fight_with_buttons_alone(table):
    await table.play("""
        gm: /conflict start game:anima-prime
        gm: [My turn]
        gm: [Add foe]
        gm: {name: Wolves, type: Squad, numbers: wound limit 2}
        gm: /goal add name:Bar the door difficulty:3
        cy: [My turn]
        cy: [Maneuver]
        cy: [Major]
        dice: 3,3,4,5,5,1,1
        cy: [3 dice]
        cy: [One more action]
        cy: [My turn]
        cy: [Bar the door]
        cy: [Middle]
        dice: 3,3,3,3
        cy: [1 die]
        expect: cy achieves Bar the door
        cy: [Outcome]
        cy: {outcome: It holds.}
        cy: [Wolves]
        gm: [My turn]
        gm: [Catch breath]
        gm: [cy]
        expect: Round 2
        cy: [My turn]
        cy: [Strike]
        dice: 3,3,3,3
        cy: [4 dice]
        expect: Wolves defeated
        gm: [Close]
        gm: /scene next
        cy: [Refill]
    """)
    assert "cy refills their Action Pool: 7 → 10" in table.transcript
    assert "> cy: /" not in table.transcript


async def test_a_conflicts_end_clears_what_it_should(fight):
    await fight.sheet("ana", "tokens 2, strike 1, trait Calm")
    await fight.sheet("Ogre", "strike 1")
    await fight.afflict("ana", "Hexed", "Old Scar")
    await fight.play("""
        ana: /set who:ana field:Calm value:1
        gm: /goal add name:Trap difficulty:0 weakens:ana by:1 adds:Snared
        dice: 3,3,3,3
        gm: /goal attempt goal:Trap dice:1 as:Ogre
        expect: ana weakened: defense 1
        dice: 3,3,3
        ana: /anima maneuver skill:Lore dice:1
        gm: /conflict close
    """)
    sheet = await fight.play("ana: /character show")
    assert all(kept in sheet for kept in ("defense 2", "☑ Calm", "Old Scar"))
    assert not any(gone in sheet for gone in ("token", "✓", "Hexed", "Snared"))


async def test_a_reversed_goal_restores_a_defense_that_hit_the_floor(fight):
    await fight.sheet("ana", "strike 2")
    await fight.play("gm: /goal add name:Armour difficulty:0 weakens:Ogre by:3 reversible:true")
    await fight.roll("3", "ana: /goal attempt goal:Armour dice:1 skill:0")
    assert fight.number("Ogre", "defense") == 1
    await fight.roll("3", "ana: /goal attempt goal:Reverse dice:1 skill:0")
    assert fight.number("Ogre", "defense") == 2


async def test_set_changes_the_number_that_the_board_shows(fight):
    await fight.sheet("ana", "strike 1")
    await fight.play("gm: /goal add name:Wall difficulty:0 weakens:Ogre")
    await fight.roll("3", "ana: /goal attempt goal:Wall dice:1 skill:0")
    assert "defense 1 → 4" in await fight.play("gm: /set who:Ogre field:defense value:4")
    assert fight.number("Ogre", "defense") == 4
    await fight.refuses("ana: /set who:ana field:action value:11", "holds 10")
    await fight.refuses("ana: /set who:ana field:strike value:-1", "the least is 0")
    await fight.refuses("ana: /set who:ana field:Blades value:21", "the most is 20")


async def test_a_scene_that_ends_in_a_fight_gives_no_benefit(fight):
    await fight.sheet("ana", "action 3")
    assert "benefit" not in await fight.play("gm: /scene next")
    assert "benefit" in await fight.play("gm: /scene next")
    await fight.refuses("bo: [Refill]", "no benefit to take")
    await fight.refuses("ana: /anima benefit take:Heal", "would gain nothing")
    await fight.play("gm: /conflict start\nana: /anima breathe")
    await fight.refuses("ana: [Refill]", "no benefit to take")


async def test_a_benefit_heals_or_checks_a_chosen_trait(fight):
    await fight.sheet("ana", "traits: Calm, Loyal")
    await fight.sheet("bo", "wounds 2")
    await fight.play("gm: /conflict close\ngm: /scene next\nrestart")
    assert "wounds 2 → 1" in await fight.play("bo: [Heal]")
    await fight.play("ana: [Check a trait]\nana: [Loyal]")
    assert "☐ Calm · ☑ Loyal" in await fight.play("ana: /character show")


async def test_a_goal_that_is_still_possible_is_judged_by_the_gm_in_a_scene(fight):
    await fight.play("""
        gm: /goal add name:Gem difficulty:5
        gm: /conflict close
        gm: [Close]
        gm: [Still possible]
        dice: 3,1
        ana: /goal attempt goal:Gem skill:Lore
        expect: 1 success: 3 1 (Lore 2)
    """)
    assert "ana achieves Gem" in await fight.play("gm: [Achieved]")


async def test_a_called_roll_uses_a_skill(fight):
    out = await fight.play("gm: /call who:ana against:2\ndice: 3,3,3,1\nana: [Roll]")
    assert "Success, 3 successes against 2: 3 3 3 1 (Blades 4)" in out


async def test_the_defeated_may_leave_it_to_fate(fight):
    assert "Leave It To Fate" in await fight.sheet("ana", "wounds 3, action 0")
    await fight.play("dice: 8,8,1\nana: [Leave It To Fate]")
    assert (fight.number("ana", "wounds"), fight.number("ana", "action")) == (2, 10)
    await fight.play("gm: /conflict close\ngm: [Close]")
    assert "wounds 0/3" in await fight.play("ana: /character show")


async def test_exiting_the_scene_lessens_the_action_pool(fight):
    await fight.sheet("ana", "wounds 3")
    await fight.play("ana: [Exit The Scene]\ngm: /fate return")
    sheet = await fight.play("ana: /character show")
    assert "action 9" in sheet
    assert "wounds 0/3" in sheet


async def test_a_prepared_foe_keeps_its_sheet(table):
    await table.play("""
        gm: /campaign create name:Ghostfield game:anima-prime
        gm: /anima foe name:Guard defense:3 skill:4 type:squad weak-spot:true sheet:strike 2
        expect: [only gm] On the roster
        gm: /conflict start
        gm: /conflict add who:Guard count:2
        ana: /anima foe name:Cheat
        expect: Only a GM
    """)
    line = "Guard 2 ○○○ wounds 0/3\nsquad · action 10 · strike 2 · charge 0 · defense 3 · Weak Spot"
    assert line in table.board()
    assert "Fight 4" in await table.play("gm: /character show name:Guard 1")


@pytest.mark.parametrize("first", ["", "gm: /conflict start game:freeform"])
@pytest.mark.parametrize("place", ["", " in dm"])
async def test_the_basic_rolls_work_anywhere(table, first, place):
    out = await table.play(f"""
        {first}
        dice: 1,2,3,4,5,6
        ana{place}: /anima maneuver skill:4 dice:2
        expect: 3 strike and 1 charge
        dice: 3,4,6,1
        ana{place}: /anima strike dice:4 defense:2
        expect: Strike: 1 wound
        ana{place}: /anima maneuver skill:Blades dice:2
        expect: Type the rating
        ana{place}: /anima strike target:Ogre dice:2
        expect: need an Anima Prime conflict
    """)
    assert "ana · action" not in out


async def test_a_secret_foes_numbers_change_nothing_that_a_player_sees(table):
    async def watched(place, sheet, maneuver, strike):
        before = len(table.seen_by("ana"))
        await table.play(f"""
            gm in {place}: /conflict start game:anima-prime
            gm in {place}: /anima foe name:Shade secret:stats sheet:{sheet}
            gm in {place}: /goal add name:Lamp difficulty:1 weakens:Shade
            ana in {place}: /anima sheet text:strike 9, tokens 1, passion Bloodlust
            dice: {maneuver}
            gm in {place}: /anima maneuver dice:2 as:Shade
            ana in {place}: /anima strike
            ana in {place}: /anima strike weak-spot:true
            ana in {place}: /anima token spend:Disarm target:Shade
            dice: 3,3,3,3
            ana in {place}: /anima strike dice:4
            ana in {place}: [4 dice]
            dice: {strike}
            gm in {place}: /anima strike target:ana dice:4 as:Shade
            dice: 3,3
            ana in {place}: /goal attempt goal:Lamp dice:2 skill:0
            gm in {place}: /anima breathe as:Shade
            ana in {place}: /conflict show
        """)
        assert not table.dice
        return table.seen_by("ana")[before:].replace(place, "").strip()

    weak = "defense 1, wound limit 9, strike 4, action 2, weak spot, soulbound weapon"
    first = await watched("One#hall", weak, "3,1,1,1,1", "3,3,3,1")
    second = await watched(
        "Two#hall", "skill 5, defense 3, swarm, strike 2", "3,3,3,3,3,6,6", "1,6,5,4"
    )
    assert "ana · Strike → Shade: hit" in first
    assert first == second
