import pytest

BLINDED = """
    dice: 18, 1,1
    gm: /flagstone act as:Bandit target:ana aim:sensory organs damage:0
    expect: to sight
"""


@pytest.mark.parametrize("ending", ["/conflict close", "/scene next"])
async def test_a_wound_with_no_timer_ends_with_the_conflict(fight, ending):
    out = await fight.play(f"{BLINDED}\ngm: {ending}")
    assert out.count("ana recovers from every called shot") == 1
    await fight.play("ana: /flagstone check\nexpect not: sight")


async def test_lasting_wounds_wait_for_a_full_rest(fight):
    await fight.play(f"""
        gm: /campaign rule name:lasting-wounds value:on
        {BLINDED}
        gm: /scene next
        ana: /flagstone check
        expect: sight
        gm: /flagstone rest full:true
        ana: /flagstone check
        expect not: sight
    """)


async def test_a_timer_runs_down_with_nobody_taking_turns(fight):
    await fight.play("""
        dice: 10, 8,2, 1,1
        ana: /flagstone act aim:arm
        expect: −2 to Strike for 1 round
        gm: /flagstone act as:Bandit
        expect: − 2 arm
        gm: /flagstone act as:Bandit
        expect: − 2 arm
        ana: /flagstone act
        expect: Bandit's penalty to Strike ends
    """)


async def test_worn_equipment_asks_what_it_covers(fight):
    await fight.play("""
        ana: /flagstone act aim:worn equipment
        expect: [only ana] Say which part it covers
        ana: /flagstone act aim:Worn equipment on the head
        expect: 4 worn on head
    """)
