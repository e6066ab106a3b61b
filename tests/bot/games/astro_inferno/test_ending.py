import pytest

BUY = """
    dice: 1
    ana: /astro check goal:20
    ana: /astro end attempt:Cleave its head in two
"""
DEFILER = "gm: /astro damage target:Champion amount:4" + BUY
THIEF = """
    gm: /conflict start game:astro-inferno
    gm: /astro foe name:Tank kind:boss mortality:4
    gm: /astro foe name:Soldiers kind:minion mortality:10 heads:5
    dice: 5
    bo: /astro attack target:Soldiers goal:20
    bo: [The conflict ends]
    bo: {attempt: Climb inside}
"""


async def test_the_defiler(pit):
    await pit.play(DEFILER)
    assert "[Advantage · goal 19 · 80%] [Neither · goal 14 · 70%]" in pit.transcript
    assert set(pit.screen.pinged) == {"gm"}
    await pit.play("""
        restart
        dice: 7
        gm: [Neither]
        expect: ana ends the conflict: success
        expect: 5 mortality + 4 damage + 5 extra [+] = goal 14
        expect: The Pit is over
        expect not: Your press rolls the die
    """)
    assert not pit.board()


@pytest.mark.parametrize(
    ("ruling", "die", "goal", "outcome"),
    [
        ("Neither", 2, "4", "success"),
        ("Disadvantage", 1, "−1", "perfect"),
        ("Disadvantage", 2, "−1", "failure"),
    ],
    ids=["as on the page", "perfect below zero", "failure below zero"],
)
async def test_the_thief(table, ruling, die, goal, outcome):
    out = await table.play(f"{THIEF}\ndice: {die}\ngm: [{ruling}]")
    assert f"{die} against goal {goal}" in out
    assert f"bo ends the conflict: {outcome}" in out


@pytest.mark.parametrize(
    ("die", "says"),
    [
        (1, "ana narrates how it ends"),
        (16, "The GM narrates how it ends, following ana's attempt"),
        (17, "dire consequences for the party"),
        (20, "will make ana suffer"),
    ],
)
async def test_every_outcome_closes_and_earns_no_skill_point(pit, die, says):
    await pit.play(f"""{DEFILER}
        dice: {die}
        gm: [Advantage]
        expect: + 5 advantage = goal 19
        expect: {says}
        expect: The Pit is over
        ana: /character show
        expect: Skill points 1
    """)


async def test_the_lowest_mortality_is_found_after_adding_damage(pit):
    await pit.play("""
        gm: /astro foe name:Hound mortality:7
        gm: /astro damage target:Champion amount:3
        gm: /astro damage target:Champion amount:4
        gm: /astro damage target:Champion amount:2
        gm: /astro foe name:Imp kind:minion mortality:1
        gm: /astro damage target:Imp amount:1
        dice: 5,7
        ana: /astro check goal:20
        ana: /astro end attempt:Now
        expect: Hound has the lowest mortality
        gm: [Neither]
        expect: success
        expect: 7 mortality = goal 7
    """)


async def test_bad_purchases_are_refused_and_change_nothing(pit):
    await pit.play("""
        ana: /astro end attempt:Now
        expect: [only ana] ana holds no [+]
        dice: 8
        ana: /astro check goal:20
        expect not: The conflict ends
        ana: /astro end attempt:Now
        expect: [only ana] That costs 3 [+], and ana holds 2
        dice: 17
        ana: /astro check goal:20
        ana: /astro end attempt:Now
        expect: [only ana] last check failed
        dice: 5
        ana: /astro check goal:20
        ana: /astro end attempt:Now points:2
        expect: [only ana] costs at least 3
        ana: /astro end attempt:Now points:4
        expect: [only ana] holds 3
        ana: /astro spend buy:truth what:The conflict ends.
        expect: [only ana] No ordinary truth ends a conflict
        bo: [The conflict ends]
        expect: [only bo] That button is for ana or a GM
        ana: /astro end attempt:Now
        expect: goal 5
        ana: /astro end attempt:Again
        expect: [only ana] already bought
        ana: [Advantage]
        expect: [only ana] That button is for a GM
        ana in #side: /astro end attempt:Now
        expect: No conflict is open here
    """)


async def test_a_double_click_rolls_once(pit):
    await pit.play(BUY + "dice: 7,3")
    out = await pit.together("gm: [Neither]", "gm: [Neither]")
    assert out.count("ends the conflict") == 1
    assert list(pit.dice) == [3]


async def test_points_from_before_the_conflict_or_from_a_defense_do_not_buy_it(pit):
    await pit.play("""
        gm: /conflict close
        dice: 1
        ana: /astro check skill:finesse
        expect not: The conflict ends
        gm: /conflict start
        gm: /astro foe name:Hound mortality:7
        ana: /astro end attempt:Now
        expect: holds no [+]
        gm: /astro defend who:ana
        dice: 1
        ana: /astro defend goal:20
        expect: safe and sound · 8 [+]
        ana: /astro end attempt:Now
        expect: not from a defense
    """)


async def test_the_same_attacks_damage_lands_first(pit):
    await pit.play("""
        dice: 5,9
        ana: /astro attack
        expect: To end it with 3 [+]: goal 9 · 45%
        ana: /astro end attempt:Through the heart
        expect: Damage that lands first: ana's 4 to Champion
        gm: [Neither]
        expect: 4 damage to Champion
        expect: 9 against goal 9
    """)


async def test_the_gm_changes_that_damage_and_sees_new_goals(pit):
    await pit.play("""
        dice: 5
        ana: /astro attack
        ana: /astro end attempt:Through the heart say:She grins.
        gm: [Other amount]
        gm: {amount: 1}
        expect: Neither · goal 6
        expect: She grins.
        gm: /astro damage target:Champion amount:3
        expect: Neither · goal 8
        gm: [Neither]
        expect: 5 mortality + 3 damage = goal 8
    """)


async def test_giving_up_damage_makes_the_third_point(pit):
    await pit.play("""
        dice: 8
        ana: /astro attack
        ana: /astro end attempt:Now
        expect: Giving up the attack's damage makes 1 more
        ana: [Give up the damage]
        ana: [The conflict ends]
        ana: {attempt: Pin it down}
        expect: 5 mortality = goal 5
        expect not: lands first
    """)


async def test_a_blow_that_fells_the_last_foe_needs_no_roll(table):
    await table.play("""
        gm: /conflict start game:astro-inferno name:Alley
        gm: /astro foe name:Imp kind:minion mortality:2
        dice: 5,20
        ana: /astro attack goal:20
        ana: /astro end attempt:Now
        gm: [Neither]
        expect: nothing to roll against
        expect: Alley is over
    """)
    assert list(table.dice) == [20]


async def test_points_past_sixteen_are_warned_of(pit):
    await pit.play("""
        gm: /astro damage target:Champion amount:9
        dice: 1
        ana: /astro check goal:20
        expect: To end it with 5 [+]: goal 16 · 80%
        ana: /astro end attempt:Now
        expect: 3 [+] wasted, unless at a disadvantage
        expect: in ambush
        expect: cornered
    """)


async def test_a_mistap_is_regraded_on_the_same_die(pit):
    await pit.play(f"""{DEFILER}
        dice: 12,1
        gm: [Disadvantage]
        expect: failure
        restart
        ana: [Advantage instead]
        expect: [only ana] Only a GM
        gm: [Advantage instead]
        expect: ana ends the conflict: success
        expect: 12 against goal 19
        expect: regraded from Disadvantage, was failure
        gm: /conflict start
        gm: [Neither instead]
        expect: [only gm] already settled
    """)
    assert list(pit.dice) == [1]


async def test_only_a_feature_lets_the_end_roll_be_strained(pit):
    await pit.play(f"""{BUY}
        dice: 12
        gm: [Neither]
        expect not: Strain
        ana: /astro sheet text:end strain 1
        gm: /conflict start
        gm: /astro foe name:Hound mortality:5
        {BUY}
        dice: 12,4
        gm: [Neither]
        bo: [Strain: 5 off]
        expect: [only bo] not your character
        ana: [Strain: 5 off]
        expect: 12 − 5 strain = 7 against goal 10
        expect: success
        expect: Straining cost 4 SAN, leaving 7
    """)


async def test_only_a_gm_takes_the_purchase_back(pit):
    await pit.play(f"""{BUY}
        ana: [Take back]
        expect: [only ana] Only a GM
        ana: /undo
        expect: [only ana] Only a GM
        gm: [Take back]
        expect: The conflict goes on
        ana: /astro end attempt:Again points:4
        expect: 5 mortality + 1 extra [+] = goal 6
    """)


async def test_open_goals_are_warned_of_before_the_purchase(pit):
    await pit.play("""
        gm: /goal add name:Free the slaves difficulty:2 weakens:Champion by:3
        dice: 5
        ana: /astro check goal:20
        expect: could end the conflict with Free the slaves still open
        dice: 2
        ana: /goal attempt goal:Free skill:stealth
        expect: success with 2 [+]: 2 against goal 14 (stealth)
        gm: [Achieved]
        expect: mortality 8
    """)


async def test_fate_is_revealed_after_the_end_roll_even_if_it_takes_the_buyer(pit):
    await pit.play(f"""
        gm: /astro damage target:ana amount:20
        expect: enters the death dream
        ana: /astro attack
        expect: [only ana] at 0 HP
        dice: 1,1,1
        ana: [Leave It To Fate]
        expect: HP 1/11
        {BUY}
        dice: 3
        gm: [Neither]
        expect: ana ends the conflict: success
        expect: Disastrous
    """)


async def test_a_secret_foes_numbers_never_show(table):
    async def seen(place, numbers):
        out = await table.play(f"""
            gm in {place}: /conflict start game:astro-inferno
            gm in {place}: /astro foe name:Shape {numbers} secret:stats
            gm in {place}: /goal add name:Run difficulty:1
            dice: 1,19
            ana in {place}: /astro attack goal:20
            gm in {place}: [Apply]
            gm in {place}: /astro defend
            ana in {place}: [My turn]
            ana in {place}: /astro end attempt:Now
            ana in {place}: [Odds]
            gm in {place}: [Odds]
            gm in {place}: [Advantage]
            gm in {place}: [Neither instead]
        """)
        assert "mortality + 1 damage + 5 extra [+]" in out
        lines = out.replace(f" in {place}", "").splitlines()
        return [line for line in lines if not line.startswith("[only gm]")]

    one = await seen("One#hall", "kind:boss mortality:1 damage:9")
    assert one == await seen("Two#hall", "kind:minion heads:4 mortality:30 damage:2")
    assert "[table] 19 against a secret goal" in one


async def test_an_unseen_foe_does_not_count(pit):
    out = await pit.play("gm: /astro foe name:Lurker mortality:1 secret:all" + BUY)
    assert "5 mortality + 5 extra [+] = goal 10" in out
    assert "Lurker" not in pit.seen_by("ana")


async def test_the_dead_buy_nothing(pit):
    await pit.play("""
        dice: 1
        ana: /astro check goal:20
        gm: /astro damage target:ana amount:11
        ana: /astro end attempt:Now
        expect: [only ana] holds no [+]
    """)


async def test_an_unseen_foe_does_not_count_toward_the_lowest_mortality(pit):
    await pit.play("gm: /astro foe name:Lurker mortality:1 secret:all\n" + DEFILER)
    assert "[Neither · goal 14 · 70%]" in pit.transcript
    assert not [
        line for line in pit.transcript.splitlines() if "[table]" in line and "Lurk" in line
    ]
