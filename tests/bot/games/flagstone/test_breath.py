async def test_vector_38_being_attacked_halves_the_breath_caught(turns):
    await turns.play("""
        ana: /flagstone sheet text:breath 3/14, stamina 20
        ana: /flagstone breathe
        expect: Bandit's turn
        dice: 1, 20,6, 4,5
        gm: /flagstone act
        gm: [End turn]
        expect: halved
    """)
    assert "Stamina 15/20 · Breath 7/14" in turns.board()


async def test_vector_39_breath_stops_at_its_maximum(turns):
    await turns.play("""
        ana: /flagstone sheet text:breath 5/14, stamina 20
        ana: /flagstone breathe
        dice: 6,6
        gm: [End turn]
        expect: 9 Breath regained
    """)
    assert "Stamina 15/20 · Breath 14/14" in turns.board()


async def test_breath_is_caught_only_at_the_start_of_ones_own_turn(turns):
    await turns.play("""
        ana: /flagstone breathe
        expect: [only ana] already full
        ana: /flagstone move tiles:5
        expect: Paid 8 Breath
        ana: /flagstone breathe
        expect: [only ana] already acted
        ana: [End turn]
        ana: /flagstone breathe
        expect: [only ana] their own turn
    """)


async def test_winded_grows_weakens_actions_and_is_bought_off(fight):
    await fight.play("""
        ana: /flagstone sheet text:breath 2/14, stamina 60
        dice: 10,10,2,1,1,1, 10,8,2,1,1, 3,3
        ana: /flagstone act ability:Cleave cost:6
        expect: Paid 2 Breath + 8 Stamina, Winded E
        ana: /flagstone act ability:Cleave
        expect: 10 + 2 loadout + 2 Potency − 2 repeat attack
        expect: Potency C − 1 for Winded → final Potency D
        expect: Paid 16 Stamina, Winded D
        ana: /flagstone breathe
        expect: Breath 6/14 · Winded D
        ana: /flagstone recover
        expect: recovers from being Winded. Paid 3 Stamina
    """)
    assert "Winded" not in fight.board()


async def test_a_torso_shot_can_wind_but_costs_no_stamina(fight):
    await fight.play("""
        ana: /flagstone sheet text:breath 0/14
        gm: /flagstone act as:Bandit willing:true aim:torso damage:0
    """)
    assert "Stamina 14/14 · Breath 0/14 · Winded E" in fight.board()


async def test_health_pays_for_stamina_only_by_consent(fight):
    await fight.play("""
        ana: /flagstone sheet text:breath 0/14, stamina 9/14
        ana: /flagstone move tiles:1
        expect: [only ana] would cost 9 Stamina + 6 Health
        ana: /flagstone move tiles:1 pay_health:true
        expect: Health 34/40
        ana: /flagstone move tiles:20 pay_health:true
        expect: [only ana] cannot pay
    """)


async def test_a_rest_is_the_gms_to_grant(fight):
    await fight.play("""
        ana: /flagstone sheet text:health 3/40, breath 0/14, winded C, withering 2
        ana: /flagstone rest
        expect: [only ana] Only a GM
        gm: /flagstone rest
        expect: Health 3/40 Stamina 14/14 · Breath 14/14 · withering 2
        gm: /flagstone rest who:ana full:true
        expect: Health 40/40
        expect not: withering
    """)


async def test_breath_refills_each_turn_only_by_house_rule(turns):
    await turns.play("""
        ana: /flagstone move tiles:9
        ana: [End turn]
        gm: [End turn]
        expect not: regains
        gm: /campaign rule name:breath-refill value:on
        ana: [End turn]
        dice: 2,3
        gm: [End turn]
        expect: ana: 5 Breath regained
    """)


async def test_a_button_agrees_to_pay_health_for_an_action_or_a_prevention(fight):
    await fight.play("""
        ana: /flagstone sheet text:breath 0/9, stamina 11, consult me
        ana: /flagstone act aim:arm bonus:3
        expect: [only ana] short of Stamina
        restart
        ana: [Pay 2 Health]
        expect: called shot: arm
        expect: 3 bonus
        ana: [Pay 2 Health]
        expect: [only ana] already pressed
        bo: /flagstone consult when:all
        bo: /conflict join
        gm: /flagstone act as:Bandit target:ana
        ana: [Prevent]
        ana: [Pay 20 Health]
        expect: ana will try to prevent it
    """)
    assert "Health 18/40" in fight.board()


async def test_each_way_of_moving_has_its_own_msr(turns):
    await turns.play("""
        ana: /flagstone sheet text:MSR fly DSC
        ana: [My turn]
        ana: [Move]
        ana: [Fly]
        ana: [6 tiles]
        expect: ana moves 6 tiles (fly). Paid 4 Breath
        dice: 10, 1,19
        gm: /flagstone act as:Bandit
        expect: 1 + 19 = 20
        ana: /flagstone move tiles:6 way:swim
        expect: [only ana] walk or fly
        ana: /flagstone move tiles:6 way:Walk
        expect: ana moves 6 tiles. Paid 8 Breath
        ana: /set who:ana field:moving value:fly
        ana: /flagstone sheet text:msr fly none
        expect not: fly
    """)
