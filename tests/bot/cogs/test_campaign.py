from sqlalchemy import select

from bot.store import deletion, schema
from tests.tables.stored import rows

TWO = """
    gm: /campaign create name:Ash game:freeform
    cy in #salt: /campaign create name:Salt game:astro-inferno
"""


async def test_two_campaigns_on_a_server_keep_their_own_people_and_rules(table):
    await table.play(f"""{TWO}
        ana: /character create name:Mira
        ana in #salt: /character create name:Mira
        cy in #salt: /campaign rule name:FATE-DM value:Player
        expect: fate-dm: covered → player
        ana: /campaign show
        expect: fate-dm covered
        expect: GM: @gm
        cy: /campaign rule name:fate-dm value:gm
        expect: [only cy] Only a GM
        ana: /campaign list
        expect: Ash · Freeform · @gm Salt · Astro Inferno · @cy
        bo in #third: /campaign create name: ASH game:freeform
        expect: already has
    """)


async def test_threads_and_categories_follow_the_nearest_binding(table):
    await table.play(f"""
        category Wilds: #woods #caves
        {TWO}
        gm in #woods: /campaign bind name:ash place:category
        ana in #caves/Ambush: /campaign show
        expect: Ash
        cy in #caves: /campaign bind name:Salt
        expect: Only a GM can take this channel
        gm in #caves: /campaign create name:Deep game:flagstone
        ana in #caves/Ambush: /campaign show
        expect: Deep
        ana in #woods: /campaign show
        expect: Ash
    """)


async def test_a_role_can_be_the_gm(table):
    await table.play(f"""{TWO}
        role Keepers: bo
        gm: /campaign gm role:Keepers
        expect: @Keepers is now a GM
        gm: /campaign gm remove:true
        bo: /conflict start
        bo: /conflict close
        expect: [table]
        bo: /campaign gm role:Keepers remove:true
        expect: needs a GM
    """)


async def test_a_gm_who_leaves_orphans_nothing(table):
    await table.play(f"""{TWO}
        cy leaves
        ana in #salt: /campaign gm
        expect: Manage Server
        gm in #salt: /campaign gm user:ana
        expect: [table in #salt] @ana is now a GM of Salt
        ana in #salt: /campaign export
        expect: exported
    """)


async def test_archiving_asks_first_and_binding_brings_it_back(table):
    await table.play(f"""{TWO}
        ana: /character create name:Mira
        gm: /conflict start
        gm: /campaign archive
        expect: A conflict is open
        gm: /conflict close
        gm: /campaign archive
        expect: [only gm] Archive Ash?
        gm: [Archive]
        ana: /campaign show
        expect: no campaign
        gm in #new: /campaign bind name:Ash
        ana in #new: /character show
        expect: Mira
    """)


async def test_deleting_asks_first_and_takes_only_that_campaign(table):
    await table.play(f"""{TWO}
        gm: /conflict start name:The Pit
        ana: /character create name:Mira
        ana: /roll dice:d20 show:gm
        gm: /campaign delete
        expect: [only gm] Delete Ash?
        ana: /character show
        expect: Mira
        gm: [Delete]
        expect: Ash is deleted
        ana: /campaign list
        expect not: Ash
        expect: Salt
    """)
    assert table.board() == ""
    stored = str([await rows(table, select(each)) for each in schema.metadata.sorted_tables])
    assert "Mira" not in stored
    assert await rows(table, select(schema.secrets)) == []


async def test_a_long_log_is_out_of_sight_at_once_and_erased_soon_after(table, monkeypatch):
    monkeypatch.setattr(deletion, "_BITE", 2)
    await table.play("ana: /roll dice:d20 earlier\ngm: /campaign create name:Ash game:freeform")
    await table.play("ana: /roll dice:d20 picklock\n" * 5)
    await table.play("""
        gm: /campaign delete
        gm: [Delete]
        ana: /log
        expect: earlier
        expect: Ash is deleted
        expect not: picklock
    """)
    assert "picklock" in str(await rows(table, select(schema.journal)))
    await table.play("restart\nwait 30 seconds")
    assert [row.campaign for row in await rows(table, select(schema.journal))] == [None, None]
    assert [row for row in await rows(table, select(schema.erasures)) if row.campaign] == []


async def test_undo_cannot_archive_a_campaign_that_is_still_played_here(table):
    await table.play("""
        gm: /campaign create name:Saga game:freeform
        gm: /campaign archive
        gm: [Archive]
        gm in #side: /campaign bind name:Saga
        gm in #side: /undo
        expect: nothing to undo
    """)
