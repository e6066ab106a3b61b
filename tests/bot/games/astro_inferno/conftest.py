import pytest


@pytest.fixture
async def pit(table):
    """A conflict with a champion of mortality 5, and Ana with a spear at goal 20."""
    await table.play("""
        gm: /conflict start game:astro-inferno name:The Pit
        gm: /astro foe name:Champion kind:champion mortality:5 damage:6
        ana: /astro sheet text:stealth 14, finesse 18, Spear att 2 dam 4 tgt 2 finesse
    """)
    return table
