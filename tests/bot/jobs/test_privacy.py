from sqlalchemy import select

from bot.store import schema
from tests.tables.stored import rows

A_LIFE = """
    nickname ana: Anastasia
    gm: /conflict start game:freeform name:The Pit
    gm: /track add name:Imp hp:9 init:3
    ana: /conflict join
    ana: /character create name:Zanzibar
    bo: /conflict join
    gm: /campaign gm user:ana
    gm: /set who:Anastasia field:hp value:0
    gm: /fate leave as:Anastasia
    ana: /roll dice:d20 picklock show:me
    ana: /macro save name:fireball dice:8d6
    ana in dm: /roll dice:d6 picklock
    gm in Elsewhere#hall: /conflict start game:freeform
    gm in Elsewhere#hall: /character create name:Quillon
    gm in Elsewhere#hall: /character give who:Quillon user:ana
"""
ERASE = """
    ana: /privacy
    ana: [Erase]
    expect: on every server?
    ana: [Erase for good]
    expect: [only ana] stores nothing about you
"""


async def dump(table):
    return str([await rows(table, select(each)) for each in schema.metadata.sorted_tables])


async def test_privacy_shows_what_is_stored_to_its_owner_alone(table):
    await table.play(A_LIFE)
    await table.play("""
        ana in dm: /privacy
        expect: 3 characters
        expect: Quillon
        expect: 2 campaigns
        expect: 2 hidden rolls
        expect: 1 macro
        cy: /privacy
        expect: [only cy] stores nothing about you
    """)


async def test_erasing_leaves_no_trace_in_any_table(table):
    await table.play(A_LIFE)
    traces = [str(table.world.user("ana").id), "Anastasia", "Zanzibar", "Quillon", "picklock"]
    stored = await dump(table)
    assert [trace for trace in traces if trace not in stored] == []
    await table.play(ERASE)
    stored = await dump(table)
    assert [trace for trace in [*traces, "fireball"] if trace in stored] == []
    assert await rows(table, select(schema.secrets)) == []


async def test_the_table_is_told_and_plays_on(table):
    await table.play(A_LIFE + ERASE + "expect: [table] has erased their data")
    assert "Anastasia" not in table.board()
    await table.play("""
        gm: /undo
        expect: nothing to undo
        gm: /track hp who:Imp change:-2
        expect: 7/9
        gm: /conflict close
        expect: The Pit
    """)


async def test_a_campaign_that_loses_its_only_gm_says_how_to_get_one(table):
    await table.play("ana: /conflict start game:freeform" + ERASE)
    await table.play("""
        bo: /campaign show
        expect: GM: nobody. Anyone with Manage Server
        gm: /campaign gm user:bo
        expect: is now a GM
    """)


async def test_a_name_from_one_campaign_does_not_garble_another(table):
    await table.play(A_LIFE + "gm: /goal add name:Find Quillon difficulty:2" + ERASE)
    assert "Find Quillon" in table.board()
    await table.play("bo: /log\nexpect: Find Quillon")


async def test_a_summoner_leaves_with_their_eidolon(table):
    await table.play("""
        gm: /conflict start game:anima-prime
        ana: /anima sheet text:eidolon Ember level 1
        ana: /conflict join
        bo: /conflict join
        gm: /anima foe name:Imp defense:2
        gm: /set who:ana field:charge value:5
        ana: /anima summon
        expect: Enter Ember
    """)
    await table.play(ERASE)
    assert "Ember" not in table.board()
    assert str(table.world.user("ana").id) not in await dump(table)


async def test_an_action_that_waited_only_on_them_is_resolved(table):
    await table.play("""
        gm: /conflict start game:flagstone
        ana: /conflict join
        bo: /conflict join
        gm: /flagstone foe name:Bandit health:30
        ana: /flagstone consult when:all
        dice: 11
        gm: /flagstone act target:bo as:Bandit
        expect: prevent it?
    """)
    await table.play(ERASE + "expect: [table] Bandit → bo")


async def test_their_name_leaves_what_others_still_hold(table):
    await table.play(f"""
        nickname ana: Zed
        gm: /conflict start game:freeform
        ana: /conflict join
        bo: /conflict join
        gm: /goal add name:Rescue Zed difficulty:2
        gm: /goal add name:Zed {"x" * 76} difficulty:2
        gm: /call roll:d20
        ana: [Roll]
    """)
    await table.play(ERASE)
    assert "Zed" not in await dump(table)
    assert "Rescue someone" in table.board()
    await table.play("bo: [Roll]")


async def test_a_roll_that_someone_elses_fate_hangs_on_outlives_its_roller(table):
    await table.play("""
        gm: /conflict start game:freeform
        ana: /conflict join
        dice: 8,8,1
        gm: /fate leave as:ana
    """)
    reassign = schema.secrets.update().values(roller=table.world.user("cy").id)
    await table.bot.store.write(lambda connection: connection.execute(reassign))
    await table.play(ERASE.replace("ana", "cy"))
    await table.play("gm: /conflict close\ngm: [Close]\nexpect: Critical")


def tell_bot(table, event, **data):
    table.env.backend.emit(event, {"id": str(table.world.home.id), **data})


async def campaigns(table):
    found = await rows(table, select(schema.documents).where(schema.documents.c.key == "campaign"))
    return len(found)


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(table):
    await table.play(A_LIFE)
    tell_bot(table, "GUILD_DELETE")
    await table.env.settle()
    await table.play("wait 29 days")
    assert await campaigns(table) == 2
    await table.play("wait 2 days")
    assert await campaigns(table) == 1
    stored = await dump(table)
    assert str(table.world.home.id) not in stored
    assert "fireball" in stored, "macros belong to their player, not to a server"


async def test_an_outage_erases_nothing(table):
    await table.play(A_LIFE)
    tell_bot(table, "GUILD_DELETE", unavailable=True)
    await table.env.settle()
    await table.play("wait 9 weeks")
    assert await campaigns(table) == 2


async def test_adding_the_bot_back_calls_the_erasure_off(table):
    await table.play(A_LIFE)
    tell_bot(table, "GUILD_DELETE")
    await table.env.settle()
    table.elapsed += 40 * 24 * 3600  # The bot is down while the date passes.
    await table.play("restart\nwait 9 weeks")
    assert await campaigns(table) == 2


async def test_a_removal_while_the_bot_was_down_is_noticed(table):
    await table.play(A_LIFE)
    del table.env.backend.guilds[table.world.server("Elsewhere").id]
    await table.play("restart\nwait 29 days")
    assert await campaigns(table) == 2
    await table.play("wait 2 days")
    assert await campaigns(table) == 1
