async def test_typed_ranks_need_no_campaign(table):
    await table.play("""
        dice: 16,20,1
        ana: /flagstone check difficulty:c circumstances:2 loadout:d potency:C bonus:2
        expect: 16 + 2 loadout + 3 Potency + 2 bonus = 23
        expect: Target 19 (difficulty C + 4 for 2 circumstances) · margin +4
        expect: final Potency B
        ana in dm: /flagstone check difficulty:18 potency:d
        expect: Potency D + 1 for margin + 1 for natural 20 → final Potency B
        ana: /flagstone check
        expect: complete failure
        ana: /flagstone check difficulty:hard
        expect: [only ana] is not a difficulty
    """)


async def test_a_typed_rank_replaces_the_sheets_and_the_card_says_so(fight):
    await fight.play("""
        dice: 10,10
        ana: /flagstone check difficulty:D ability:cleave
        expect: 10 + 2 loadout + 3 Potency = 15
        ana: /flagstone check difficulty:D ability:cleave loadout:none potency:a
        expect: 10 + 5 Potency = 15
        expect: typed loadout none, sheet D · typed rating ADE, sheet CDE
    """)


async def test_a_near_miss_takes_effect_unless_the_table_plays_pass_fail(fight):
    await fight.play("""
        dice: 12,12,20
        ana: /flagstone check difficulty:C
        expect: a near miss
        expect: final Potency D
        gm: /campaign rule name:gradient value:off
        ana: /flagstone check difficulty:C
        expect: Pass/fail: complete failure
        ana: /flagstone check
        expect: Potency D + 1 for natural 20 → final Potency C
    """)


async def test_only_a_check_on_ones_own_turn_costs_breath(turns):
    await turns.play("""
        dice: 10
        ana: /flagstone check use:movement
        expect: 10 + 2 loadout + 2 MSR = 14
        expect: Paid 6 Breath
        gm: /flagstone check as:Bandit
        expect not: Paid
    """)


async def test_a_called_roll_and_a_goal_use_the_sheet(fight):
    await fight.play("""
        gm: /call roll:Cleave against:12
        dice: 11,10,11
        ana: [Roll]
        expect: final Potency B: 11 + 2 loadout + 3 Potency = 16 against 12
        gm: /goal add name:Cut the rope difficulty:12 weakens:Bandit by:2
        ana: /goal attempt goal:Cut
        expect: complete failure
        ana: /goal attempt goal:Cut
        expect: ana achieves Cut the rope
        expect: physical Avoidance −2
    """)


async def test_other_commands_say_that_they_need_a_flagstone_table(table):
    await table.play("""
        ana: /flagstone act
        expect: [only ana] /conflict start game:flagstone
        gm: /conflict start game:freeform
        ana: /flagstone breathe
        expect: [only ana] Start Flagstone in another channel
        dice: 9
        ana: /flagstone check loadout:C
        expect: 9 + 3 loadout = 12
    """)


async def test_a_bare_die_is_not_summed_and_a_total_can_be_negative(table):
    await table.play("""
        dice: 14, 1
        ana: /flagstone check
        expect: d20 14
        expect not: = 14
        ana: /flagstone check bonus:-3
        expect: 1 − 3 bonus = −2
    """)
