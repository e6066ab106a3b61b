"""Undoing an end roll, deleting from a sheet's form, and acting after retiring."""


async def test_an_undone_end_roll_keeps_its_die(table):
    await table.play("""
        gm: /conflict start game:astro-inferno
        gm: /astro foe name:Champion mortality:5
        dice: 5
        ana: /astro check goal:20
        ana: /astro end attempt:Cleave it
        dice: 7
        gm: [Neither]
        gm: /undo
        gm: [Undo]
        expect: The 7 already rolled stands
        expect: Advantage · goal 10: success
        restart
        dice: 19
        gm: [Advantage]
        expect: 7 against goal 10
        expect: The same die, kept through the undo
        gm: /undo
        gm: [Undo]
        gm: /undo
        gm: [Undo]
        expect: undid: ana buys
    """)
    assert list(table.dice) == [19]


async def test_deleting_from_an_astro_form_removes(table):
    await table.play("""
        gm: /conflict start game:astro-inferno
        ana: /astro sheet text:PHY 15, stealth 14, armor 2, HP 5, Axe dam 3, Bow dam 2
        ana: /astro sheet
        ana: {text: PHY 15\\nBow att 0 dam 2 tgt 1}
        expect: Bow
        expect: HP 5/12
        expect not: Axe
        expect not: stealth
        expect not: Armor
    """)


async def test_deleting_from_a_contingency_form_removes(table):
    await table.play("""
        gm: /conflict start game:contingency
        ana: /contingency sheet text:Grace marks 1, Harmony marks 1, Trauma: fire
        ana: /contingency sheet
        ana: {text: Grace 2, Might 3, Morale 3/4}
        expect: Grace 2 (1 mark) · Might 3
        expect not: Harmony
        expect not: Trauma
    """)


async def test_no_namesake_acts_for_someone_whose_story_is_ending(table):
    await table.play("""
        gm: /conflict start game:contingency
        ana: /fate blaze
        gm: [Allow]
        ana: /contingency roll dice:2
        ana: /contingency roll dice:2
        expect: [only ana] ana has retired
    """)
