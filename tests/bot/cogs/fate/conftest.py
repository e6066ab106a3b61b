import pytest


@pytest.fixture
async def fight(table):
    """A game with no pools or marks."""
    await table.play("""
        gm: /conflict start game:freeform name:The Pit
        ana: /conflict join
        bo: /conflict join
    """)
    return table
