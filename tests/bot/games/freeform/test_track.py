"""/track and its buttons."""

import re

import pytest


@pytest.fixture
async def fight(table):
    await table.play("gm: /conflict start game:freeform name:Cellar")
    return table


def order(table):
    lines = table.board().partition("Turn order\n")[2].splitlines()
    return [m[1] for line in lines if (m := re.match(r"[▶✓ ]*(-?\d+ [^·▰▱]+?)(?: [·▰▱]|$)", line))]


async def test_initiative_takes_a_bonus_any_dice_or_a_fixed_place(fight):
    await fight.play("""
        dice: 10, 6,5, 3,17
        gm: /track add name:Orc init:+2
        gm: /track add name:Wisp init:2d6+3
        gm: /track add name:Lair init:20
        ana: /track init dice:d20 adv
    """)
    assert order(fight) == ["20 Lair", "17 ana", "14 Wisp", "12 Orc"]


async def test_ties_go_to_the_bonus_then_the_party_and_never_to_a_fixed_entry(fight):
    await fight.play("""
        gm: /track add name:Lair init:20
        dice: 18, 18, 15, 18
        gm: /track add name:Orc init:+2
        ana: /track init dice:+2
        gm: /track add name:Cat init:+5
        gm: /track add name:Imp init:+2
    """)
    assert order(fight) == ["20 Cat", "20 ana", "20 Orc", "20 Imp", "20 Lair"]
    await fight.play("""
        gm: /track init as:Imp before:Cat
        dice: 1
        bo: [Join]
    """)
    assert order(fight) == ["20 Imp", "20 Cat", "20 ana", "20 Orc", "20 Lair", "1 bo"]


async def test_house_rules_change_the_die_and_the_direction(fight):
    await fight.play("""
        gm: /campaign rule name:die value:d10
        gm: /campaign rule name:initiative-order value:low
        dice: 9, 2
        ana: [Join]
        expect: 1d10 (9)
        bo: /track init dice:+1
    """)
    assert order(fight) == ["3 bo", "9 ana"]


async def test_a_group_shares_one_roll_but_not_its_hit_points(fight):
    await fight.play("""
        dice: 3, 12, 5, 8, 4
        gm: /track add name:Rat hp:d8 count:3
        ana: [Join]
    """)
    assert order(fight) == ["12 Rat 1", "12 Rat 2", "12 Rat 3", "4 ana"]
    assert re.findall(r"(\d)/\d hp", fight.board()) == ["3", "5", "8"]
    await fight.play("""
        gm: [Begin]
        gm: [End group's turn]
        expect: ana's turn
        expect not: Rat 2's turn
        gm: /track init as:Rat 2 dice:2
    """)
    assert order(fight) == ["4 ana", "2 Rat 1", "2 Rat 2", "2 Rat 3"]


async def test_copies_can_roll_apart(fight):
    await fight.play("dice: 3, 9\ngm: /track add name:Rat count:2 group:false")
    assert order(fight) == ["9 Rat 2", "3 Rat 1"]


async def test_rerolling_each_round_leaves_fixed_entries_alone(fight):
    await fight.play("""
        gm: /campaign rule name:initiative value:every-round
        dice: 15, 5
        ana: /track init dice:+1
        gm: /track add name:Rat count:2
        gm: /track add name:Lair init:10
        gm: [Begin]
        gm: /conflict next
        gm: /conflict next
        gm: /conflict next
        dice: 1, 19
        gm: /conflict next
        expect: Round 2
        expect: Rat 1's turn
    """)
    assert order(fight) == ["19 Rat 1", "19 Rat 2", "10 Lair", "2 ana"]


async def test_dice_are_remembered_but_a_typed_number_is_not(fight):
    await fight.play("""
        dice: 10
        ana: /track init dice:d20+4
        ana: /track init dice:19
        expect: 19 · not rolled · was 14
        gm: /conflict close
        gm: /conflict start
        dice: 2
        ana: [Join]
        dice: 7
        gm: /track init
        expect: rolled again for everyone
    """)
    assert order(fight) == ["11 ana"]


async def test_a_latecomer_whose_place_has_passed_waits_for_the_next_round(fight):
    await fight.play("""
        ana: /track init dice:10
        gm: [Begin]
        gm: /track add name:Early init:15
        gm: /track add name:Late init:5
        ana: /conflict next
        expect: Late's turn
        gm: /conflict next
        expect: Round 2
        expect: Early's turn
    """)


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ("-7", "13/30"),
        ("−7", "13/30"),
        (" – ７ ", "13/30"),
        ("-2d6+3", "8/30"),
        ("-2D6 / 2", "16/30"),
        ("-d6-9", "20/30"),
        ("-big axe", "14/30"),
        ("-d6+str", "14/30"),
        ("+2d6", "29/30"),
        ("+99", "30/30"),
        ("-99", "0/30"),
        ("=5", "5/30"),
        ("=40", "40/40"),
    ],
)
async def test_hit_points_change_by_number_or_dice(fight, change, left):
    await fight.play(f"""
        ana: /track add name:Ash init:9 hp:20/30 numbers:str 2, big axe d12+str
        dice: 4,5
        ana: /track hp who:ash change:{change}
    """)
    assert re.search(f"Ash [▰▱]+ {left} hp", fight.board())


async def test_a_number_without_a_sign_is_asked_about(fight):
    await fight.play("""
        ana: [Join]
        ana: /track hp who:ana change:20
        expect: 20/20 hp
        ana: /track hp who:ana change:7
        expect: [only ana] [Damage 7] [Heal 7] [Set to 7]
        ana: [Damage]
        expect: 20 → 13/20 hp
    """)


async def test_the_answer_rolls_for_whoever_was_acting(fight):
    await fight.play("""
        gm: /track add name:Orc hp:20 numbers:axe d4+10
        gm: /track hp who:Orc change:axe as:Orc
        dice: 2
        gm: [Damage]
        expect: 12 damage to Orc
    """)


async def test_temporary_hit_points_go_first_and_untracked_damage_adds_up(fight):
    await fight.play("""
        gm: /track add name:Ogre hp:30 numbers:temp 5
        gm: /track add name:Door
        dice: 3,5
        gm: /track hp who:Ogre, Door change:-2d6
        expect: 8 damage to Ogre and Door
        expect: Ogre · 30 → 27/30 hp
        expect: Door · 8 damage
    """)


async def test_targets_are_suggested_opponents_first_and_after_a_comma(fight):
    await fight.play("ana: /track init dice:9\ngm: /track add name:Rat init:1")
    assert await fight.suggestions("ana: /track hp who:") == ["Rat", "ana"]
    assert await fight.suggestions("gm: /track hp who:Rat, a") == ["Rat, ana"]


async def test_a_foe_at_zero_loses_its_turn_and_a_player_does_not(fight):
    await fight.play("""
        ana: /track add name:Ash init:9 hp:5
        gm: /track add name:Rat init:15 hp:5
        gm: /track hp who:Ash, Rat change:-5
        expect: No foe is left fighting
        gm: /conflict next
        expect: Ash's turn
        gm: /track hp who:Rat change:+1
        gm: /conflict next
        expect: Rat's turn
    """)


async def test_a_players_change_to_someone_else_waits_for_their_say(fight):
    await fight.play("""
        gm: /track add name:Rat hp:9
        bo: /track add name:Bo hp:2/10
        ana: /track hp who:Rat change:-5
        expect: 5 damage to Rat?
        ana: [Apply]
        expect: [only ana] That button is for a GM
        restart
        gm: [Half]
        expect: 9 → 7/9 hp
        gm: [Apply]
        expect: [only gm] already settled
        ana: /track hp who:Bo change:+4
        bo: [Apply]
        expect: 2 → 6/10 hp
        ana: /track hp who:Bo change:-6
        bo: [No effect]
        ana: /track hp who:Bo change:=1
        expect: [only ana] not your character
    """)
    assert "6/10 hp" in fight.board()


async def test_a_player_fights_with_buttons_alone(fight):
    await fight.play("""
        gm: /track add name:Rat hp:9 init:1
        ana: /track sheet
        ana: {text: hp 20\\nDEX 3\\nsword d20+dex\\nslash d8+dex}
        dice: 10, 14, 4, 11
        ana: [Join]
        gm: [Begin]
        ana: [sword]
        expect: ana rolls 17
        expect not: damage to
        ana: [slash]
        ana: [Rat]
        gm: [Apply]
        expect: 9 → 2/9 hp
        ana: [My turn]
        ana: [dex]
        expect: ana rolls 14
        ana: [My turn]
        ana: [ana]
        ana: {damage: 6}
        expect: 20 → 14/20 hp
        ana: [End turn]
        expect: Rat's turn
    """)


async def test_roll_set_and_call_use_a_sheets_names(fight):
    await fight.play("""
        ana: /track sheet text:Sleight of Hand -1, dex 3, bow d20+dex
        ana: /set who:ana field:dex value:+1
        dice: 10, 10, 10
        ana: /roll dice:d20+sleight_of_hand
        expect: 9
        ana: /roll dice:bow
        expect: 14
        gm: /call roll:dex who:ana against:14
        ana: [Roll]
        expect: Success against 14
    """)


async def test_a_last_blow_with_goals_open_is_asked_about(fight):
    await fight.play("""
        gm: /track add name:Ogre hp:20 numbers:ac 14
        gm: /goal add name:Free the cook difficulty:3
        dice: 6,6
        gm: /track hp who:Ogre change:-2d6
        expect: 20 → 8/20 hp
        ana: /track hp who:Ogre change:-7
        expect not: could end the conflict
        ana: /track hp who:Ogre change:-8
        expect: could end the conflict with Free the cook still open
        dice: 4,4
        gm: /track hp who:Ogre change:-2d6!
        expect: [only gm] could end the conflict
        gm: [Deal it]
        expect: 8 → 0/20 hp
        expect: Still open: Free the cook
    """)


async def test_a_goal_weakens_armour(fight):
    await fight.play("""
        gm: /track add name:Ogre numbers:AC 14
        gm: /goal add name:Crack it difficulty:3 weakens:Ogre by:2
        ana: /goal attempt goal:Crack it
        gm: [Achieved]
    """)
    assert "Ogre · AC 12" in fight.board()


async def test_fate_gets_a_character_back_on_their_feet(fight):
    await fight.play("""
        ana: /track add name:Ash hp:0/9
        ana: /fate leave
    """)
    assert "1/9 hp" in fight.board()


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ("gm: /track add name:Imp init:banana", "cannot be rolled"),
        ("gm: /track add name:Imp init:3#d20", "more than one"),
        ("gm: /track add name:Imp hp:0", "the least is 1"),
        ("gm: /track add name:Imp hp:9999999", "the most is 999999"),
        ("gm: /track add name:Imp count:60", "holds 60 combatants"),
        ("gm: /track add name:Ash count:2", "is a player character"),
        ("bo: /track add name:Imp count:2", "Only a GM"),
        ("bo: /track add name:Ash hp:1", "not your character"),
        ("bo: /track init as:Rat", "not your character"),
        ("gm: /track hp who:Rta change:-1", "Did you mean Rat?"),
        ("gm: /track hp who:Rat change:-", "Give a change"),
        ("gm: /track hp who:Rat change:-lots", "lots"),
        ("gm: /track hp who:Rat change:-d6;d6", "several rolls"),
        ("gm: /track hp who:Rat change:-1000000", "at most"),
        ("ana: /track init before:Ash", "Name someone else"),
        ("ana: /set who:Ash field:init value:3", "/track init"),
        ("gm in #side: /track add name:Imp", "/conflict start game:freeform"),
    ],
)
async def test_bad_input_is_refused_privately_and_changes_nothing(fight, step, why):
    await fight.play("gm: /track add name:Rat hp:5\nana: /track add name:Ash hp:5")
    board = fight.board()
    out = await fight.play(step)
    assert why in out
    assert "[table" not in out
    assert fight.board() == board


async def test_a_player_character_at_0_is_offered_the_retirement_options(fight):
    await fight.play("""
        ana: /track add name:Ana hp:10
        gm: /track hp who:Ana change:-12
        expect: Leave It To Fate
        gm: /track hp who:Ana change:+3
        ana: [Leave It To Fate]
        expect: already settled
        gm: /track hp who:Ana change:-3
        ana: [Leave It To Fate]
        expect: 1/10 hp
    """)


async def test_a_newcomers_narration_is_on_their_attempt_not_their_initiative(fight):
    await fight.play("gm: /goal add name:Door difficulty:12")
    out = await fight.play("bo: /goal attempt goal:Door say:Heave")
    assert "bo attempts Door [12] · Cellar, round 1\n[table] Heave" in out


async def test_a_lair_holds_back_neither_the_last_blows_warning_nor_the_offer_to_close(fight):
    await fight.play("""
        gm: /track add name:Lair init:20
        expect not: No foe is left
        gm: /track add name:Orc init:12 hp:5
        gm: /goal add name:Door difficulty:12
        gm: /track hp who:Orc change:-5
        expect: Door still open
        gm: [Deal it]
        expect: No foe is left
        gm: /conflict remove who:Lair
        expect not: No foe is left
        gm: [Close]
        expect: Cellar is over
    """)
