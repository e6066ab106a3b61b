import pytest


@pytest.fixture
async def fight(table):
    await table.play("""
        gm: /conflict start game:contingency name:The Ferry
        ana: /conflict join
        bo: /conflict join
        cy: /conflict join
    """)
    return table


async def test_typed_numbers_roll_anywhere(table):
    await table.play("""
        dice: 8,4,6,5
        ana: /contingency roll dice:2 pressure:2
        expect: ana: Mixed
        expect: 8 4 · Pressure 6 5 · cut from Clean
        dice: 8,8
        ana in dm: /contingency roll dice:0
        expect: Clean
        expect: the lower counts
        dice: 1,6,6
        ana: /contingency roll attribute:1d pressure:2
        expect: 2 sixes to spare
        ana: /contingency roll attribute:Grace
        expect: [only ana] /conflict start game:contingency
        gm: /conflict start game:freeform
        dice: 7
        ana: /contingency roll dice:1
        expect: Mixed
        ana: /contingency harm pool:morale
        expect: [only ana] This channel plays
    """)
    assert "ana" not in table.board()


async def test_marks_add_pressure_and_one_comes_off(fight):
    await fight.play("""
        ana: /contingency sheet line:Grace 2, Grace marks 2
        dice: 8,3,6,2
        ana: /contingency roll attribute:grace say:Over the rail
        expect: ana · Grace: Mixed
        expect: Over the rail
        expect: 2d Grace · 2p marks · Grace has 1 mark
    """)
    assert not fight.dice


async def test_a_typed_number_replaces_the_sheet_and_the_card_says_so(fight):
    await fight.play("""
        dice: 1,1,1,1,8
        gm: /contingency roll attribute:Grace dice:5 as:bo
        expect: bo · Grace: Clean
        expect: typed 5, sheet 2
        bo: /contingency roll attribute:Grace as:ana
        expect: [only bo] not your character
        bo: /contingency roll attribute:Grcae
        expect: [only bo] Did you mean Grace?
        bo: /contingency roll
        expect: [only bo] Grace, Harmony or a number of dice
    """)


async def test_bonus_dice_come_before_the_test_for_zero_dice(fight):
    await fight.play("""
        ana: /contingency sheet line:Grace 0
        dice: 8,1
        ana: /contingency roll attribute:Grace
        expect: Disastrous
        dice: 8
        ana: /contingency roll attribute:Grace push:true
        expect: Clean
        expect not: lower
    """)


async def test_a_push_marks_after_the_roll_and_a_full_attribute_means_harm(fight):
    await fight.play("""
        dice: 1,1,7
        ana: /contingency roll attribute:Grace push:true
        expect: 2d Grace + 1d push · Grace has 1 mark
        ana: /contingency mark attribute:Grace
        expect: now has 2 marks
        gm: /contingency mark who:ana attribute:Grace
        expect: ana takes harm
        expect: no room for a third mark
        dice: 1,1,1,1
        ana: [Morale]
        expect: nothing lost
        dice: 8,8,8,1,1
        ana: /contingency roll attribute:Grace push:true
        expect: 2p marks · Grace has 1 mark
        expect: ana takes harm
    """)


async def test_harm_drops_a_character_and_only_later_harm_retires_them(fight):
    await fight.play("""
        dice: 8,6,5,1
        ana: /contingency harm pool:endurance
        expect: ana: Endurance 2/4
        dice: 7,6
        ana: /contingency harm pool:endurance
        expect: ana is Dropped: Endurance 0/4
        expect not: must choose
        dice: 8,6
        ana: /contingency harm pool:endurance
        expect: spared, and still Dropped
        dice: 1,1,1,8
        ana: /contingency harm pool:morale
        expect: Morale 3/4
        gm: /contingency harm who:ana
        expect: Endurance 0/4: 86% to force a retirement
        expect: Morale 3/4: 5% to empty it
        dice: 8,5
        ana: [Endurance]
        expect: ana must choose
        expect: [Leave It To Fate] [Exit The Scene] [Blaze Of Glory]
        ana: /contingency roll attribute:Grace push:true
        expect: [only ana] must first choose
        gm: /contingency harm who:ana
        expect: [only gm] must first choose
    """)


async def test_a_house_rule_skips_the_empty_pool_check(fight):
    await fight.play("""
        gm: /campaign rule name:empty-pool-check value:off
        ana: /set who:ana field:morale value:0
        gm: /contingency harm who:ana
        expect: 100% to force a retirement
        dice: 8,8
        ana: [Morale]
        expect: ana must choose
    """)
    assert list(fight.dice) == [8, 8]


async def test_harm_that_is_owed_is_paid_once_and_holds_the_conflict_open(fight):
    await fight.play("""
        gm: /contingency harm who:ana
        bo: [Morale]
        expect: [only bo] That button is for ana or a GM
        bo: /contingency harm who:ana pool:morale
        expect: [only bo] not your character
        gm: /conflict close
        expect: [only gm] Still waiting for ana
        restart
        dice: 6,1,1,1
        ana: /contingency harm pool:morale
        ana: [Endurance]
        expect: [only ana] already settled
    """)
    assert "Endurance 4/4 · Morale 3/4" in fight.board()
    assert "Waiting" not in fight.board()


async def test_the_dropped_act_only_by_pushing_or_with_help(fight):
    await fight.play("""
        ana: /set who:ana field:endurance value:0
        ana: /contingency roll attribute:Grace pressure:1
        expect: [only ana] ana is Dropped
        dice: 1,1,8,2
        ana: [Push]
        expect: 2d Grace + 1d push · 1p
        ana: /contingency assist who:bo
        expect: [only ana] cannot assist
        bo: /contingency assist who:ana
        dice: 8,1,8
        ana: /contingency roll attribute:Harmony
        expect: ana · Harmony: Critical
        cy: /contingency assist who:ana hinder:true
        ana: /contingency roll attribute:Harmony
        expect: [only ana] ana is Dropped
    """)


async def test_one_assistant_takes_a_mark_and_shares_the_consequences(fight):
    await fight.play("""
        bo: /contingency assist who:bo
        expect: [only bo] Push instead
        bo: /contingency assist who:ana attribute:Harmony hinder:true
        expect: bo marks Harmony
        cy: /contingency assist who:ana
        expect: [only cy] one assistant
        dice: 8,1,6
        ana: /contingency roll attribute:Grace
        expect: 1p from bo
        expect: bo shares the consequences
        gm: [Harm bo]
        expect: bo takes harm
        ana: /contingency roll attribute:Grace
        expect not: from bo
    """)


async def test_the_gm_deals_consequences_from_the_card(fight):
    await fight.play("""
        dice: 4,2
        ana: /contingency roll attribute:Harmony
        ana: [+1 Tension]
        expect: [only ana] Only a GM
        bo: [Mark]
        expect: [only bo] not your character
        gm: [Mark]
        expect: ana marks Harmony
        gm: [+1 Tension]
        expect: the scene has 4
        gm: [+1 Tension]
        expect: [only gm] counts once
    """)


@pytest.mark.parametrize(
    ("bo", "cy", "hand", "tokens"),
    [
        ("8,8", "8,1", "2d Grace + 2d group", 3),
        ("6,1", "5,2", "2d Grace + 1d group", 4),
        ("1,1", "1,1", "2d Grace · 2p group", 5),
    ],
)
async def test_a_group_challenge(fight, bo, cy, hand, tokens):
    await fight.play(f"""
        gm: /contingency group leader:ana
        ana: /contingency roll attribute:Grace
        expect: [only ana] rolls after bo and cy
        dice: {bo}
        bo: /contingency roll attribute:Grace
        restart
        cy: [Roll]
        cy: [Harmony]
        dice: {cy}
        cy: [Roll]
        expect: ana's roll settles the group challenge
    """)
    assert list(fight.screen.pinged) == ["ana"]
    await fight.play(f"""
        ana: /contingency roll attribute:Grace
        expect: {hand}
        expect: The group challenge is settled
    """)
    assert f"{tokens} scene" in fight.board()
    assert "Waiting" not in fight.board()


async def test_a_group_needs_three_and_goes_on_without_someone_who_exits(fight):
    await fight.play("""
        ana: /contingency group leader:ana
        expect: [only ana] Only a GM
        gm: /contingency group leader:ana who:bo, ana
        expect: [only gm] takes 3 to 12 characters, not 2
        gm: /contingency group leader:ana pressure:1
        gm: /contingency group leader:bo
        expect: [only gm] in a group challenge already
        dice: 7,7
        bo: /contingency roll attribute:Grace
        gm: /fate exit as:cy
        ana: /contingency roll attribute:Grace
        expect: 2d Grace + 1d group · 1p group
    """)


async def test_a_condition_is_shed_by_succeeding_then_rolling_its_pool(fight):
    await fight.play("""
        gm: /contingency condition name:Poisoned dice:4 who:ana
        dice: 5,5
        ana: /contingency roll attribute:Grace shed:pois
        expect not: left
        dice: 6,1,8,5,5,1
        ana: /contingency roll attribute:Grace shed:Poisoned
        expect: Poisoned has 3 dice left
        ana: [My turn]
        ana: [Grace]
        ana: [Shed Poisoned]
        dice: 8,8,6,7
        ana: [Roll]
        expect: ana sheds Poisoned. · The Critical took a die · 6 7
        ana: /contingency roll attribute:Grace shed:Poisoned
        expect: [only ana] There is no condition on ana
        ana: /contingency condition name:Lost dice:1
        ana: /contingency condition name:lost dice:0
        expect: Lost ends for ana
    """)
    assert "Poisoned" not in fight.board()


async def test_tension_tokens_by_scene_act_and_owner(fight):
    await fight.play("""
        gm: /contingency foe name:Warden
        gm: /contingency tension change:-3
        expect: the scene has 0
        gm: /contingency tension change:-1
        expect: [only gm] With 0 tokens, the scene cannot spend 1
        gm: /contingency tension change:2 pool:Act
        gm: /contingency tension change:-1 pool:ward
        expect: Warden has 1
        gm: /contingency tension change:1 pool:ana
        ana: /contingency tension
        expect: 0 scene, 3 Act
        expect: ana: 1
        expect not: Spend
        gm: /scene next
        expect: 3 scene, 3 Act
        gm: /scene act
        gm: [New Act]
        expect: 3 scene, 1 Act
        gm: /set who:scene field:scene tokens value:7
        dee: /character create name:Dee
        gm: /contingency tension
        expect: 7 scene
    """)


async def test_a_secret_adversary_keeps_its_tokens_secret(fight):
    await fight.play("""
        gm: /contingency foe name:Warden tokens:777 secret:stats
        gm: /contingency foe name:Lurker tokens:55 secret:all
        gm: /contingency tension change:-1 pool:Warden
        expect: [only gm] Warden has 776
        gm: /contingency tension change:-1 pool:Lurker
        expect: [only gm] Lurker has 54
        gm: /goal add name:Cut the chain difficulty:1 weakens:Warden by:2
        ana: [My turn]
        ana: [Cut the chain]
        ana: [Grace push]
        gm: [Achieved]
        gm: /contingency tension
        expect: Warden: 774
        ana: /contingency tension
        ana: /contingency assist who:Lurk
        expect: There is no character
        gm: /call who:Warden roll:3
        expect: [only gm] secret numbers
    """)
    seen = fight.seen_by("bo") + fight.seen_by("ana")
    assert not any(secret in seen for secret in ("777", "776", "774", "Lurker"))


async def test_a_new_scene_wipes_marks_and_gives_dice_back(fight):
    await fight.play("""
        ana: /contingency sheet line:Endurance 0/4, Morale 2/4, Grace marks 2
        bo: /contingency assist who:ana
        gm: /scene next
        ana: /character show
        expect: Endurance 1/4 · Morale 3/4
        expect not: mark
        expect not: from bo
        gm: /scene next rested:true
        ana: /character show
        expect: Endurance 4/4 · Morale 4/4
    """)


async def test_the_fate_bonus_is_used_once_outlasts_the_reveal_and_lapses_with_the_scene(fight):
    await fight.play("""
        ana: /contingency sheet line:Endurance 0/4
        dice: 8,1,1
        gm: /fate leave as:ana
        expect: Endurance 1/4 · Morale 4/4 · +1d on the next action
        dice: 8,1,1
        gm: /fate leave as:bo
        dice: 8,1,1
        gm: /fate leave as:cy
        gm: /set who:cy field:morale value:0
        cy: /contingency roll attribute:Grace
        expect: [only cy] Dropped
        gm: /conflict close
        gm: [Close]
        ana: /contingency roll attribute:Grace
        expect: 2d Grace + 1d Fate
        ana: /contingency roll attribute:Grace
        expect not: Fate
        gm: /scene next
        bo: /contingency roll attribute:Grace
        expect not: Fate
    """)


async def test_a_critical_fate_clears_a_mark_from_each_attribute(fight):
    await fight.play("""
        ana: /contingency sheet line:Might 1, Grace marks 2, Might marks 1
        dice: 8,8,1
        gm: /fate leave as:ana
        gm: /conflict close
        gm: [Close]
        ana: /character show
        expect: Grace 2 (1 mark) · Harmony 2 · Might 1
        expect not: Might 1 (
    """)


async def test_a_failed_check_in_fates_hands_voids_the_roll(fight):
    await fight.play("""
        dice: 8,8,8
        gm: /fate leave as:ana
        dice: 6,6,6,6
        ana: /contingency harm pool:endurance
        expect: Dropped
        expect not: void
        dice: 2,7
        ana: /contingency harm pool:endurance
        expect: ana's Fate roll is void
        expect: ana's story ends
        gm: /conflict close
        expect: The Ferry is over
    """)
    assert "8 8 8" not in fight.transcript


async def test_exit_the_scene_costs_a_die_from_each_pool_and_brings_a_trauma(fight):
    await fight.play("""
        ana: /contingency sheet line:Endurance 0/4, Morale 2/4, Grace marks 1
        dice: 8,5
        ana: /contingency harm pool:endurance
        ana: [Exit The Scene]
        gm: /scene next
        ana: /contingency roll attribute:Grace
        expect: [only ana] has exited the scene
        gm: /scene act
        gm: [New Act]
        expect: Endurance 3/3 · Morale 3/3 · no marks
        ana: [Name ana's Trauma]
        expect: Trauma: unnamed
        ana: {text: Trauma: Fear of deep water}
        expect: Trauma: Fear of deep water
        expect not: unnamed
    """)


async def test_exit_is_not_offered_to_a_pool_of_one(fight):
    await fight.play("""
        ana: /contingency sheet line:Endurance 0/1
        dice: 1,1
        ana: /contingency harm pool:endurance
        expect: [Leave It To Fate] [Blaze Of Glory]
        ana: /fate exit
        expect: [only ana] too little left
    """)


async def test_called_rolls_use_pressure_marks_and_pushes(fight):
    await fight.play("""
        ana: /contingency sheet line:Harmony 3, Harmony marks 1
        bo: /contingency sheet line:Morale 0/4
        gm: /call against:1
        dice: 8,1,1,6,1
        ana: [Roll]
        expect: ana: Mixed on 8 1 1 under Pressure 6 1 · 3d Harmony · 1p + 1p marks
        bo: [Roll]
        expect: 2d Grace + 1d push
        cy: [Something else]
        cy: {instead: 13}
        expect: [only cy] from 0 to 12
        cy: [Something else]
        cy: {instead: harmony 4 push}
        expect: (typed 4, sheet 2) + 1d push
    """)


async def test_a_player_goes_through_a_fight_with_buttons_alone(table):
    await table.play("""
        gm: /conflict start game:contingency
        gm: /contingency foe name:Warden
        bo: [Join]
        ana: [My turn]
        ana: [Grace]
        expect: Roll: 61% success
        expect: Push: 76% success, for a mark
        ana: [+1 Pressure]
        dice: 8,1,6
        ana: [Roll]
        gm: [Harm]
        dice: 8,8,8,1
        ana: [Endurance]
        ana: [My turn]
        ana: [Assist bo]
        ana: [Mark Harmony]
        ana: [My turn]
        ana: [Take harm]
        dice: 6
        ana: [Endurance]
        ana: [My turn]
        ana: [Grace]
        expect not: [Roll]
        dice: 2,2,2
        ana: [Push]
        gm: [My turn]
        gm: [Harm, group]
        gm: [Harm ana]
        dice: 3,3
        ana: [Endurance]
        dice: 7,2,1
        ana: [Leave It To Fate]
        ana: [My turn]
        ana: [Grace]
        dice: 8,8,1,1
        ana: [Roll]
        expect: Critical
        gm: [My turn]
        gm: [Harm, group]
        gm: [Defeat Warden]
        gm: [Close]
        expect: ana lives on
    """)


async def test_suggestions_come_from_the_sheet(fight):
    await fight.play("""
        ana: /contingency sheet line:no Harmony, Guile 1
        ana: /contingency condition name:Poisoned dice:2
    """)
    assert await fight.suggestions("ana: /contingency roll attribute:g") == ["Grace", "Guile"]
    assert await fight.suggestions("ana: /contingency roll shed:p") == ["Poisoned"]
    assert await fight.suggestions("ana: /contingency harm who:") == ["ana"]
