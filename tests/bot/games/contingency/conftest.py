import pytest


@pytest.fixture
async def fight(table):
    await table.play("""
        gm: /conflict start game:contingency name:The Ferry
        ana: /conflict join
        bo: /conflict join
        cy: /conflict join
    """)
    return table
