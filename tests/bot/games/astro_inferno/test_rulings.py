"""What the GM rules out loud, and what becomes of a character who falls."""


async def test_the_gm_corrects_the_points_that_someone_holds(pit):
    await pit.play("""
        dice: 10
        ana: /astro check goal:20
        ana: /astro points who:ana change:1
        expect: [only ana] Only a GM
        gm: /astro points who:ana change:-3
        expect: [only gm] ana holds 2 [+]
        gm: /astro points who:ana change:1
        expect: 3 [+] left · +1 from the GM
        ana: /astro end attempt:Now
        expect: ana has bought “the conflict ends”
        expect not: The adversaries move
    """)


async def test_an_uncalled_defense_deals_no_damage_and_buys_no_ending(pit):
    await pit.play("""
        dice: 2
        ana: /astro defend goal:20
        expect: ana: safe and sound · 3 [+]
        ana: /astro end attempt:Now
        expect: [only ana] not from a defense
        dice: 19
        gm: /astro defend as:ana skill:jump
        expect: The GM deals the wounds with /astro damage
        ana: /astro defend who:ana damage:3
        expect: [only ana] Only a GM
    """)
    assert "HP 11/11" in pit.board()


async def test_an_uncalled_defense_waits_for_a_strain_that_would_save_it(pit):
    await pit.play("""
        dice: 12,3
        ana: /astro defend
        expect: [only ana] No defense awaits ana
        ana: /astro defend skill:jump
        ana: /astro defend skill:jump
        expect: [only ana] already rolled
        ana: [Strain]
        expect: ana: barely safe
    """)


async def test_the_fallen_choose_from_my_turn_and_an_attack_is_their_last_action(pit):
    await pit.play("""
        gm: /astro damage target:ana amount:20
        ana: [My turn]
        expect: [only ana] [Leave It To Fate] [Exit The Scene] [Blaze Of Glory]
        ana: [Blaze Of Glory]
        ana: /astro attack say:Through the eye
        expect: ana's last action: Critical
        expect: Through the eye
    """)


async def test_the_verse_waits_for_the_end_roll(pit):
    await pit.play("""
        dice: 5
        ana: /astro check goal:20
        ana: /astro end attempt:Now
        gm: [Next verse]
        expect: [only gm] the end roll comes first
        gm: [Take back]
        gm: /astro verse
        expect: Verse 2
    """)


async def test_no_die_is_promised_when_the_blow_fells_the_last_foe(pit):
    await pit.play("""
        gm: /astro foe name:Imp kind:minion mortality:3
        gm: /conflict remove who:Champion
        dice: 5
        ana: /astro attack
        ana: /astro end attempt:Now
        expect: ends it with no roll
        expect not: rolls the die
    """)
