import pytest
from sqlalchemy import update

from bot.store.schema import documents


@pytest.mark.parametrize("key", ["campaign", "scene:%", "character:%"])
async def test_a_damaged_campaign_does_not_stop_the_others_of_its_server(table, key):
    await table.play("""
        gm: /conflict start game:freeform name:Doomed
        gm: /campaign rule name:reminder value:1
        ana: /conflict join
    """)
    damage = update(documents).where(documents.c.key.like(key))
    damage = damage.values(body=documents.c.body + "garbage")
    await table.bot.store.write(lambda connection: connection.execute(damage).close())
    table.strict = False
    assert "damaged, so nothing was saved" in await table.play("ana: /conflict show")
    await table.play("""
        gm in #side: /campaign create name:Sound game:freeform
        gm in #side: /campaign rule name:reminder value:1
        gm in #side: /conflict start name:Fine
        ana in #side: /conflict join
        gm in #side: /call roll:d20
        gm in #side: /campaign list
        expect: Sound
        ana in #side: /waiting
        expect: a called roll
        wait 2 hours
        expect: @ana
    """)
