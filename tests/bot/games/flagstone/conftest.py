import pytest


@pytest.fixture
async def fight(table):
    """Ana and a Bandit, with Breath to spare and nobody taking turns."""
    await table.play("""
        gm: /conflict start game:flagstone name:The Ford
        ana: /flagstone sheet text:health 40, breath 99, loadout D DDE, ability Cleave CDE cost 4
        ana: /conflict join
        gm: /flagstone foe name:Bandit health:60 sheet:breath 99, loadout D DDE
    """)
    return table


@pytest.fixture
async def turns(fight):
    """The same in turns: it is Ana's, and the Bandit follows."""
    await fight.play("""
        dice: 5,1,10,1
        gm: /flagstone initiative
        ana: [Stamina]
    """)
    return fight
