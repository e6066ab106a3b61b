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
    assert "●●●● Endurance 4/4\n●●●○ Morale 3/4" in fight.board()
    assert "Waiting" not in fight.board()


async def test_the_dropped_act_only_by_pushing_or_with_help(fight):
    await fight.play("""
        ana: /set who:ana field:endurance value:0
        ana: /contingency roll attribute:Grace pressure:1
        expect: [only ana] ana is Dropped
        dice: 1,1,8,2
        ana: [Push]
        expect: 3 dice (2 Grace + 1 push) · 1 Pressure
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
        expect: ana sheds Poisoned.
        expect: 6 7 · the Critical took a die
        ana: /contingency roll attribute:Grace shed:Poisoned
        expect: [only ana] There is no condition on ana
        ana: /contingency condition name:Lost dice:1
        ana: /contingency condition name:lost dice:0
        expect: Lost ends for ana
    """)
    assert "Poisoned" not in fight.board()
