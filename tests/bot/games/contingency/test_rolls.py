import pytest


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
        ana: /contingency sheet text:Grace 2, Grace marks 2
        dice: 8,3,6,2
        ana: /contingency roll attribute:grace say:Over the rail
        expect: ana · Grace: Mixed
        expect: Over the rail
        expect: 2 dice (Grace) · 2 Pressure (marks) · Grace has 1 mark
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
        ana: /contingency sheet text:Grace 0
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
        expect: 3 dice (2 Grace + 1 push) · Grace has 1 mark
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
        expect: 2 Pressure (marks) · Grace has 1 mark
        expect: ana takes harm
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
        expect: 1 Pressure (from bo)
        expect: bo shares the consequences
        gm: [Harm bo]
        expect: bo takes harm
        ana: /contingency roll attribute:Grace
        expect not: from bo
    """)


@pytest.mark.parametrize(
    ("bo", "cy", "hand", "tokens"),
    [
        ("8,8", "8,1", "4 dice (2 Grace + 2 group)", 3),
        ("6,1", "5,2", "3 dice (2 Grace + 1 group)", 4),
        ("1,1", "1,1", "2 dice (Grace) · 2 Pressure (group)", 5),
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
        expect: 3 dice (2 Grace + 1 group) · 1 Pressure (group)
    """)


async def test_called_rolls_use_pressure_marks_and_pushes(fight):
    await fight.play("""
        ana: /contingency sheet text:Harmony 3, Harmony marks 1
        bo: /contingency sheet text:Morale 0/4
        gm: /call against:1
        dice: 8,1,1,6,1
        ana: [Roll]
        expect: ana: Mixed on 8 1 1 under Pressure 6 1 · 3 dice (Harmony) · 2 Pressure (1 + 1 marks)
        bo: [Roll]
        expect: 3 dice (2 Grace + 1 push)
        cy: [Something else]
        cy: {instead: 13}
        expect: [only cy] from 0 to 12
        cy: [Something else]
        cy: {instead: harmony 4 push}
        expect: typed 4, sheet 2 + 1 push)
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
        ana: /contingency sheet text:no Harmony, Guile 1
        ana: /contingency condition name:Poisoned dice:2
    """)
    assert await fight.suggestions("ana: /contingency roll attribute:g") == ["Grace", "Guile"]
    assert await fight.suggestions("ana: /contingency roll shed:p") == ["Poisoned"]
    assert await fight.suggestions("ana: /contingency harm who:") == ["ana"]


async def test_typed_dice_may_name_an_attribute_that_only_the_paper_sheet_has(fight):
    await fight.play("""
        dice: 8,1,1
        ana: /contingency roll attribute:Cunning dice:3
        expect: 3 dice (Cunning, typed)
        ana: /contingency roll attribute:Grase dice:3
        expect: [only ana] Grace
        ana: /contingency roll attribute:Cunning
        expect: [only ana] no attribute called
    """)


async def test_the_leader_is_pinged_when_the_last_follower_exits(fight):
    await fight.play("""
        gm: /contingency group leader:ana
        dice: 7,7
        bo: /contingency roll attribute:Grace
        gm: /fate exit as:cy
        expect: ana's roll settles the group challenge
    """)
    assert "ana" in fight.screen.pinged


@pytest.mark.parametrize(
    ("opens", "change", "press"),
    [
        ("Grace 2", "Grace marks value:1", "Roll"),
        ("Grace 2", "Grace value:3", "Push"),
        ("Take harm", "morale value:1", "Morale"),
    ],
)
async def test_a_button_rolls_only_the_dice_that_it_showed(fight, opens, change, press):
    await fight.play(f"""
        ana: [My turn]
        ana: [{opens}]
        gm: /set who:ana field:{change}
        ana: [{press}]
        expect: [only ana] The odds have changed
    """)
