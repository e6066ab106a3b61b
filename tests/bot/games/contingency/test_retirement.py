async def test_a_new_scene_wipes_marks_and_gives_dice_back(fight):
    await fight.play("""
        ana: /contingency sheet text:Endurance 0/4, Morale 2/4, Grace marks 2
        bo: /contingency assist who:ana
        gm: /scene next
        ana: /character show
        expect: ●○○○ Endurance 1/4 ●●●○ Morale 3/4
        expect not: mark
        expect not: from bo
        gm: /scene next rested:true
        ana: /character show
        expect: ●●●● Endurance 4/4 ●●●● Morale 4/4
    """)


async def test_the_fate_bonus_is_used_once_outlasts_the_reveal_and_lapses_with_the_scene(fight):
    await fight.play("""
        ana: /contingency sheet text:Endurance 0/4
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
        expect: 3 dice (2 Grace + 1 Fate)
        ana: /contingency roll attribute:Grace
        expect not: Fate
        gm: /scene next
        bo: /contingency roll attribute:Grace
        expect not: Fate
    """)


async def test_a_critical_fate_clears_a_mark_from_each_attribute(fight):
    await fight.play("""
        ana: /contingency sheet text:Might 1, Grace marks 2, Might marks 1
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
        ana: /contingency sheet text:Endurance 0/4, Morale 2/4, Grace marks 1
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
        ana: {trauma: Fear of deep water}
        expect: Trauma: Fear of deep water
        expect not: unnamed
    """)


async def test_exit_is_not_offered_to_a_pool_of_one(fight):
    await fight.play("""
        ana: /contingency sheet text:Endurance 0/1
        dice: 1,1
        ana: /contingency harm pool:endurance
        expect: [Leave It To Fate] [Blaze Of Glory]
        ana: /fate exit
        expect: [only ana] too little left
    """)


async def test_a_roll_in_a_blaze_of_glory_is_the_last_action(fight):
    await fight.play("""
        ana: /fate blaze
        gm: [Allow]
        dice: 1,1
        ana: /contingency roll attribute:Grace say:I cut the rope
        expect: ana's last action: Critical
        expect: I cut the rope
        expect: Death or retirement?
    """)
    assert list(fight.dice) == [1, 1]


async def test_a_trauma_is_named_in_a_form_of_its_own(fight):
    await fight.play("""
        ana: /contingency sheet text:Trauma: fire
        gm: /fate exit as:ana
        gm: /fate return
        bo: [Name ana's Trauma]
        expect: [only bo] not your character
        ana: [Name ana's Trauma]
        ana: {trauma: dark, deep water}
        expect: ana returns, with a Trauma
        expect not: [Name ana's Trauma]
        ana: /character show
        expect: Trauma: fire
        expect: Trauma: dark deep water
    """)


async def test_my_turn_has_the_options_of_someone_who_must_choose(fight):
    await fight.play("""
        gm: /set who:ana field:endurance value:0
        dice: 1,1
        ana: /contingency harm pool:endurance
        ana: [My turn]
        expect: [only ana] [Leave It To Fate] [Exit The Scene] [Blaze Of Glory]
        ana: [Exit The Scene]
        expect: [table] ana Exits The Scene
    """)
