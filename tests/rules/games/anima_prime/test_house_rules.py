import pytest

from tests.bot.games.flagstone.test_house_rules import rule
from tests.tables.fights import fight


@pytest.fixture
async def play(table):
    await table.play(fight("anima-prime") + "ana: /anima sheet text:strike 9, charge 5, tokens 2")
    return table.play


async def test_starting_numbers(play):
    await play(f"""
        {rule("new-sheet", "action 7/12, tokens 1")}
        {rule("new-foe", "Claws 5, strike 4")}
        gm: /campaign rule name:new-sheet value:action 500
        expect: out of range
        cy: /conflict join
        cy: /set who:cy field:action value:12
        expect: action 7 → 12
        gm: /anima foe name:Ogre
        gm: /set who:Ogre field:strike value:0
        expect: strike 4 → 0
    """)


async def test_the_end_of_a_conflict(play):
    await play(f"""
        {rule("end-action", "action - strike")}
        {rule("end-strike", "strike // 2")}
        {rule("end-charge", "charge + tokens")}
        gm: /conflict close
        gm: [Close]
        expect: ana · action 1 · strike 4 · charge 6
        expect: house rules
    """)


async def test_ties_wounds_and_misses(play):
    await play(f"""
        {rule("ties", "hit")}
        {rule("wounds", "successes - defense + 2")}
        {rule("miss-refund", "spent // 2")}
        ana: /anima strike
        expect: 3 dice · 30%
        dice: 1,1,1,1
        ana: [4 dice]
        expect: 2 strike dice go back
        dice: 3,3,3
        ana: /anima strike dice:3
        expect: Imp: 2 wounds
    """)


async def test_a_giver_can_give_more(play):
    gift = "bo: /anima gift to:ana\n"
    assert "already given 2 dice" in await play(rule("gift-dice", 2) + gift * 3)
