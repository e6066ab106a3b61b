import pytest


async def test_vector_19_a_tie_does_not_prevent_and_a_head_shot_lands(fight):
    await fight.play("""
        gm: /flagstone sheet as:Bandit text:physical 0/0/5, consult me
        dice: 16, 20, 10,3, 3,5,2,6
        ana: /flagstone act aim:head ability:Cleave
        gm: [Prevent]
        expect: 16 + 2 loadout + 3 Potency = 21
        expect: Bandit fails: 20 + 1 MSR Efficiency = 21
        expect: 10 + 3 + 4 head = 17
        expect: 4d6 3 5 2 6 − 5 Mitigation = 11
        expect: 11 damage, final Potency B
        expect: Health 60 → 49
    """)


async def test_vector_20_a_miss_on_a_weapon_does_no_damage(fight):
    await fight.play("""
        gm: /set who:Bandit field:armour value:5
        dice: 10, 10,3, 2
        ana: /flagstone act aim:wielded
        expect: 10 + 3 + 2 wielded item = 15
        expect: 1d6 2 − 5 Mitigation = 0
        expect: 0 damage, final Potency E
        expect: The GM rules on the item
    """)


async def test_an_argument_meets_social_defences_and_wears_down_stamina(fight):
    await fight.play("""
        gm: /flagstone sheet as:Bandit text:physical 9/9/9, social 0/1/2, stamina 5
        dice: 10, 8,3, 4,3
        ana: /flagstone act domain:social
        expect: 8 + 3 + 1 Avoidance = 12
        expect: 5 damage to Stamina
        expect: No Stamina left for Bandit
    """)
    assert "Health 60/60" in fight.board()


async def test_a_willing_target_skips_avoidance(fight):
    await fight.play("""
        ana: /flagstone act willing:true
        expect: [only ana] Only a GM can say that Bandit is willing
        dice: 1, 2,2
        gm: /flagstone act as:ana willing:true
        expect: skipped, as the target is willing
        expect: 4 damage, final Potency D
        ana: /flagstone sheet text:health 37/40, ability Mend DDE heals
        dice: 1, 6,6
        ana: /flagstone act target:ana ability:Mend
        expect: 3 Health back
    """)


async def test_a_gm_can_type_the_target_the_damage_and_the_pool(fight):
    await fight.play("""
        ana: /flagstone act damage:50
        expect: [only ana] Only a GM
        ana: /flagstone act impact:2d
        expect not: Declaration
        dice: 10, 10,3
        gm: /flagstone act as:ana against:10 aim:leg damage:7 pool:mana
        expect: 10 typed + 2 leg = 12
        expect: Mana 14 → 7
        gm: /flagstone act as:ana against:5 impact:d4+3
        expect: typed d4+3 (6) = 6
    """)


async def test_repeat_attacks_take_a_growing_penalty_until_the_next_turn(turns):
    await turns.play("""
        ana: /flagstone act impact:0
        expect not: repeat
        ana: /flagstone act impact:0
        expect: − 2 repeat attack
        ana: /set who:ana field:repeat penalty value:3
        ana: /flagstone act impact:0
        expect: − 6 repeat attack
        ana: /conflict next
        gm: /conflict next
        ana: /flagstone act impact:0
        expect not: repeat
    """)


async def test_arm_hits_stack_change_strikes_only_and_run_out_one_by_one(turns):
    await turns.play("""
        dice: 8,8
        gm: /flagstone act as:ana against:11 aim:arm ability:Cleave damage:0
        expect: −2 to Strike for 2 rounds
        gm: /flagstone act as:ana against:6 aim:arm damage:0
        expect: −2 to Strike for 1 round
        ana: /conflict next
        gm: /flagstone act impact:0
        expect: − 4 arm
        gm: /flagstone act use:wield impact:0
        expect: loadout − 2 repeat attack =
        gm: /conflict next
        expect: penalty to Strike eases to −2
        ana: /conflict next
        gm: /conflict next
        expect: penalty to Strike ends
    """)


async def test_sight_reaches_every_cr_unless_another_sense_makes_up_for_it(fight):
    await fight.play("""
        dice: 16
        gm: /flagstone act as:Bandit against:8 aim:eyes damage:0
        expect: −4 to sight
        ana: /flagstone check
        expect: − 4 sight
        gm: /flagstone act as:Bandit impact:0
        expect: − 4 sight
        ana: /flagstone sheet text:compensating sense yes
        ana: /flagstone check
        expect not: − 4 sight
        ana: /flagstone check use:sight
        expect: − 4 sight
        gm: /scene next
        ana: /flagstone check use:sight
        expect not: − 4 sight
    """)


@pytest.mark.parametrize(
    ("aim", "shown"),
    [
        ("tail", "MSR down to EEE"),
        ("feet", "Wield and Utilize −4 (2)"),
        ("ears", "hearing −4"),
        ("vitals", "withering 4"),
        ("torso", "Breath 95/99"),
    ],
)
async def test_two_hits_in_one_place(fight, aim, shown):
    hit = f"gm: /flagstone act as:ana willing:true ability:Cleave damage:0 aim:{aim}"
    await fight.play(f"dice: 1,1\n{hit}\n{hit}")
    assert shown in fight.board()


async def test_worn_equipment_is_as_hard_to_hit_as_what_it_covers_and_wounds_nobody(fight):
    await fight.play("""
        dice: 19, 1,1
        ana: /flagstone act aim:worn on the feet
        expect: + 4 worn on foot
        expect not: Wield
    """)


async def test_the_picker_and_the_suggestions_give_the_odds_of_each_shot(fight):
    # Counted over the 2,400 throws of d20 + 2 against d20 + d6 (+ 4), at Potency D.
    await fight.play("""
        ana: [My turn]
        ana: [Aim at Bandit]
        expect: [Torso · CR +0 · 59%]
        expect: [Head · CR +4 · 41%]
    """)
    assert await fight.suggestions("ana: /flagstone act aim:hea") == [
        "Head · CR +4 · 41%",
        "Worn on head · CR +4 · 41%",
    ]
    assert "called shot: head" in await fight.play("ana: /flagstone act aim:Head · CR +4 · 41%")


async def test_a_last_blow_with_a_goal_open_asks_first(fight):
    await fight.play("""
        gm: /goal add name:Learn who sent him difficulty:12
        ana: /flagstone act
        expect: Declaration
        gm: /set who:Bandit field:health value:2
        dice: 15, 2,2, 3,3,3,3
        ana: /flagstone act aim:leg
        expect: [only ana] could end the conflict with Learn who sent him still open
        expect not: Declaration
        ana: [Roll anyway]
        expect: called shot: leg
        expect: Bandit · dying
    """)


async def test_the_dying_are_offered_retirement_and_fate_puts_them_back_up(fight):
    await fight.play("""
        dice: 10
        gm: /flagstone act as:Bandit against:5 damage:43
        expect: Health 40 → −3
        ana: /flagstone act
        expect: [only ana] ana is dying
        ana: [Leave It To Fate]
        expect: fights on, with 10 Health
    """)


async def test_exit_the_scene_costs_health_and_stamina_for_good(fight):
    await fight.play("""
        gm: /set who:ana field:health value:0
        ana: [Exit The Scene]
        gm: /fate return
        ana: /character show
        expect: Health 38/38 DDE ▰▰▰▰▰ Stamina 12/12
    """)


async def test_a_player_goes_through_a_fight_with_buttons_alone(table):
    await table.play("""
        gm: /conflict start game:flagstone
        gm: /flagstone foe name:Bandit health:9
        dice: 3,1, 12,2
        gm: /flagstone initiative advantage:party
        ana: [Movement]
        ana: [My turn]
        ana: [Consult me]
        ana: [Move]
        ana: [4 tiles]
        expect: Paid 1 temporary Breath + 6 Breath
        ana: [My turn]
        ana: [Aim at Bandit]
        dice: 12, 8,2, 3
        ana: [Arm]
        expect: Health 9 → 6
        ana: [End turn]
        dice: 2, 2,2
        gm: /flagstone act
        ana: [Let it happen]
        expect: complete failure
        gm: [End turn]
        ana: [My turn]
        ana: [Catch breath]
        dice: 6,6
        gm: [End turn]
        ana: [My turn]
        ana: [Check]
        ana: [Difficulty D + 1]
        expect: Target 12
        ana: [My turn]
        dice: 18, 5,1, 4,4,4,4
        ana: [Attack Bandit]
        expect: Bandit · dying
    """)


async def test_a_secret_foes_numbers_change_nothing_that_a_player_sees(table):
    async def seen(place, sheet, faces):
        start = len(table.seen_by("ana"))
        await table.play(f"""
            gm in {place}: /conflict start game:flagstone name:Ford
            ana in {place}: /conflict join
            gm in {place}: /flagstone foe name:Shade secret:stats sheet:{sheet}
            dice: 2,{faces},18,1
            gm in {place}: /flagstone initiative attribute:Mana
            ana in {place}: [Health]
            ana in {place}: [My turn]
            ana in {place}: [Aim at Shade]
            ana in {place}: suggest /flagstone act aim:arm
            dice: 10,{6 - faces},2,3,3
            ana in {place}: /flagstone act aim:torso
            ana in {place}: /conflict next
            dice: 15,5,1,12
            gm in {place}: /flagstone act damage:3
            gm in {place}: /flagstone move tiles:4
            gm in {place}: /flagstone check difficulty:0
            gm in {place}: /conflict next
        """)
        return table.seen_by("ana")[start:].replace(place, "").strip()

    one = await seen("One#a", "health 50, stamina 90, physical 1/1/1, loadout D CDE", 3)
    two = await seen("Two#a", "health 70, stamina 70, breath 2, physical 4/3/5, MSR CBD", 4)
    assert "final Potency D" in one
    assert one == two
    assert "Shade → ana: 3 damage, final Potency" in table.seen_by("gm")


async def test_every_card_fits_and_every_target_is_in_reach_in_a_full_conflict(table):
    name = "*_" * 36
    await table.play(f"""
        gm: /conflict start game:flagstone
        ana: /conflict join
        gm: /flagstone foe name:{name} count:58 sheet:consult all, sight penalty 8, winded C
        gm: /flagstone foe name:Last sheet:initiative -99
        gm: /flagstone initiative advantage:party
        ana: [Health]
        gm: /conflict next who:ana
        ana: [My turn]
        ana: [Someone else]
        ana: [Next page]
        ana: [Next page]
        ana: [Aim at Last]
        ana: [Roll]
        expect: and 50 more
        gm: [Resolve now]
        expect: Prevention none
    """)


async def test_my_turn_on_someone_elses_result_opens_ones_own_panel(fight):
    await fight.play("""
        gm: /flagstone act as:Bandit
        ana: [My turn]
        expect: [only ana] Attack Bandit
        gm: [My turn]
        expect: [only gm] Attack ana
    """)
