import pytest


def rule(name, value):
    return f"gm: /campaign rule name:{name} value:{value}\nexpect: House rule {name}\n"


async def test_avoidance_follows_its_formula_and_so_do_the_odds(fight):
    await fight.play(f"""
        {rule("gradient", "off")}
        {rule("avoidance", "2d6kh1 + 10 + is_social * 50")}
        ana: [My turn]
        expect: 43%
        dice: 14, 2,6, 1,1
        ana: [Attack Bandit]
        expect: + 10 = 16
        expect: 2 damage
    """)


async def test_a_button_from_before_a_new_formula_rolls_nothing(fight):
    await fight.play(f"""
        ana: [My turn]
        {rule("avoidance", "30")}
        ana: [Attack Bandit]
        expect: The odds have changed
    """)


async def test_impact_mitigation_and_the_repeat_penalty(fight):
    await fight.play(f"""
        {rule("avoidance", "0")}
        {rule("gradient", "off")}
        {rule("range-dice", "4, 10, 8, 10, 12, 20")}
        {rule("impact", "(potency)d(die) + efficiency + loadout")}
        {rule("mitigation", "d4 + impact // 10")}
        {rule("repeat-penalty", "5 * attacks * attacks")}
        dice: 10, 9,10, 3
        ana: /flagstone act
        expect: 17 damage
        ana: /flagstone act
        expect: − 5 repeat attack
        ana: /flagstone act
        expect: − 20 repeat attack
    """)


async def test_prevention_is_rolled_as_it_was_paid_for(fight):
    await fight.play(f"""
        {rule("prevention", "2d10 + 20")}
        {rule("prevention-cost", "0")}
        ana: /flagstone consult
        bo: /conflict join
        bo: /flagstone consult when:all
        dice: 19
        gm: /flagstone act as:Bandit target:ana
        expect: 99% to stop it · costs nothing
        ana: /flagstone prevent
        {rule("prevention", "0")}
        restart
        dice: 3,4
        bo: [Let it happen]
        expect: ana stops it: 3 + 4 + 20 = 27
    """)


@pytest.mark.parametrize(
    ("name", "value", "dice", "options", "shown"),
    [
        ("natural-20", "3", "20, 18,4", "", "final Potency A"),
        ("natural-1", "1", "1, 1,2", "", "− 1 for natural 1"),
        ("near-miss", "costs", "10, 10,3", "", "final Potency E"),
        ("social-harms", "mana", "10, 10,2", "domain:social", "damage to Mana"),
        ("shot-potency", "declared", "19, 1,1", "aim:arm", "Strike for 1 round"),
        ("action-cost", "cost * 10", "10, 10,2", "", "Paid 20 Breath"),
        ("winded-at", "zero", "10, 10,2", "cost:99", "Winded E"),
    ],
)
async def test_a_rule_changes_its_number(fight, name, value, dice, options, shown):
    await fight.play(rule(name, value))
    assert shown in await fight.play(f"dice: {dice}\nana: /flagstone act {options}")


async def test_hits_on_a_sense_can_add_up(fight):
    shot = "dice: 10, 1,1\ngm: /flagstone act as:ana aim:eyes against:0 willing:false\n"
    await fight.play(rule("sense-hits", "add") + rule("gradient", "off") + shot + shot)
    assert "sight −4" in fight.board()


async def test_moving_and_catching_breath(fight):
    await fight.play(f"""
        {rule("move-cost", "tiles * 3")}
        {rule("breath-roll", "d4 + breath_efficiency")}
        ana: /flagstone move tiles:5
        expect: Paid 15 Breath
        dice: 4
        ana: /flagstone breathe
        expect: 5 Breath regained
    """)


async def test_the_first_action_is_the_chosen_attributes(turns):
    await turns.play(rule("first-action", "strict"))
    await turns.play("""
        ana: /flagstone sheet text:ability Bolt CDE by mana, ability Heave CDE governed by Stamina
        ana: /flagstone move tiles:1
        expect: Movement governs this one
        ana: /flagstone act ability:Bolt
        expect: Mana governs this one
        ana: /flagstone check attribute:Fade
        expect: Fade governs this one
    """)
    assert "[Move]" not in await turns.play("ana: [My turn]")
    await turns.play("""
        ana: /flagstone act ability:Heave
        expect: first action: Stamina governs it
        ana: /flagstone move tiles:1
        expect: ana moves 1 tile
    """)


@pytest.mark.parametrize(
    "way", ["gm: /flagstone check as:ana", rule("first-action", "free") + "ana: /flagstone check"]
)
async def test_a_gm_or_a_house_rule_frees_the_first_action(turns, way):
    assert "Paid" in await turns.play(f"{way} attribute:Mana")


@pytest.mark.parametrize("button", ["Attack Bandit", "Catch breath"])
async def test_a_stale_button_pays_no_more_health_than_it_showed(fight, button):
    await fight.play(f"""
        ana: /flagstone sheet text:breath 0/14, stamina 4/14
        ana: [My turn]
        gm: /set who:ana field:stamina value:0
        ana: [{button}]
        expect: is short of Stamina
    """)
    assert "40/40" in fight.board()
