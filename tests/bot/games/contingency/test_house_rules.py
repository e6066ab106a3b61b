import pytest

from tests.bot.games.flagstone.test_house_rules import rule
from tests.tables.fights import fight


@pytest.fixture
async def play(table):
    await table.play(fight("contingency"))
    return table.play


async def test_burden_and_an_early_push_mark_add_pressure(play):
    await play(f"""
        {rule("burden", "condition_dice // 2")}
        {rule("push-mark", "before")}
        gm: /contingency condition who:ana name:Poisoned dice:4
    """)
    rolled = await play("ana: /contingency roll attribute:Grace push:true")
    assert "3 Pressure (1 push + 2 burden)" in rolled
    assert "1 mark" not in rolled


async def test_a_newcomer_and_a_group_critical(play):
    await play(f"""
        {rule("new-sheet", "Might 3, no Grace, Endurance 6")}
        {rule("newcomer-tokens", 0)}
        {rule("group-critical", 2)}
        cy: /conflict join
        gm: /contingency tension change:1
        expect: the scene has 3
        gm: /contingency group leader:ana
        dice: 8,8,1
        cy: /contingency roll attribute:Might
        expect: ana gains +2d
    """)
