import json
import subprocess

import pytest
from sqlalchemy import Connection, select

from bot.store import errors, files, people, redacting, schema
from bot.store.urls import file_of, parse_url
from rules.state.redaction import Redaction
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


async def test_their_name_leaves_a_called_roll(table):
    await table.play("""
        nickname ana: Zed
        gm: /conflict start game:freeform
        ana: /conflict join
        bo: /conflict join
        gm: /call roll:d20
        ana: [Roll]
    """)
    await table.play(ERASE)
    assert "Zed" not in await dump(table)
    await table.play("bo: [Roll]\nexpect: someone")


async def test_no_file_keeps_a_name_or_a_label(table, database_url):
    await table.play("""
        gm: /conflict start game:freeform
        ana: /character create name:Quillon Vexworth
        ana: /conflict join
        ana: /macro save name:bow dice:d20 zyxlabel
        ana: /roll dice:bow
        gm: /track hp who:Quillon Vexworth change:=20
    """)
    fall = "Quillon Vexworth slips on the wet stair and goes down all the way to the very bottom"
    await table.play(f"gm: /track hp who:Quillon Vexworth change:7 say:{fall}")
    assert "Vexworth" in str(await rows(table, select(schema.long_calls)))
    await table.play(ERASE)
    stored = (await dump(table)).encode()
    if path := file_of(parse_url(database_url)):
        stored += subprocess.check_output(["cat", *files.parts(path)])  # Keeps SQLite's locks.
    assert [trace for trace in (b"Vexworth", b"zyxlabel") if trace in stored] == []


async def test_a_character_named_after_them_loses_the_name_and_plays_on(table):
    await table.play("""
        nickname ana: Zelphine
        gm: /conflict start game:freeform
        ana: /conflict join
        ana: /character give who:Zelphine user:bo
        gm: /track hp who:Zelphine change:=20
    """)
    await table.play(ERASE.replace("ana:", "ana in dm:").replace("[only ana] ", ""))
    stored = await dump(table)
    assert "Zelphine" not in stored
    assert Redaction(table.world.user("ana").id).tag not in stored
    await table.play("bo: /track hp who:#1 change:-2\nexpect: 18/20")


async def test_old_names_go_and_a_character_that_they_gave_away_keeps_its_own(table):
    await table.play("""
        gm: /conflict start game:freeform
        ana: /character create name:Firstname
        gm: /character rename who:Firstname name:Deletedone
        gm: /character delete who:Deletedone
        gm: [Delete]
        ana: /character create name:Heirloom
        gm: /effect add who:Heirloom name:Soaked
        ana: /character give who:Heirloom user:bo
    """)
    await table.play(ERASE + "bo: /log\nexpect: Heirloom has Soaked")
    stored = await dump(table)
    traces = ["Firstname", "Deletedone", str(table.world.user("ana").id)]
    assert [trace for trace in traces if trace in stored] == []


async def test_a_passer_by_takes_no_undo_history(table):
    await table.play("""
        gm: /conflict start game:freeform
        gm: /track add name:Imp hp:9 init:3
        ana: /roll dice:d20
    """)
    await table.play(ERASE + "gm: /undo\ngm: [Undo]\nexpect: undid")
    assert "Imp" not in table.board()


async def test_no_number_of_characters_can_block_it(table, tmp_path):
    await table.play("""
        gm: /campaign create name:Salt game:freeform
        ana: /character create name:Mira
        gm: /campaign export
    """)
    exported = json.loads(table.screen.files["salt.json"])
    state, [mira] = exported["state"], exported["state"]["characters"]
    dead = {"status": "retired", "ending": {"died": True}}
    state["characters"] = [
        mira | dead | {"id": f"pc.{n}", "name": f"Mira {n}"} for n in range(1, 301)
    ]
    state["campaign"]["characters_made"] = 300
    (tmp_path / "many.json").write_text(json.dumps(exported))
    await table.play("gm in Elsewhere#hall: /campaign import file:many.json\nexpect: imported here")
    await table.play(ERASE)
    assert str(table.world.user("ana").id) not in await dump(table)


@pytest.mark.parametrize("names_them", [False, True])
async def test_a_damaged_campaign_blocks_nothing_and_the_answer_is_true(
    table, monkeypatch, names_them
):
    await table.play(A_LIFE)
    monkeypatch.setattr(errors.log, "disabled", True)  # A play fails on any logged error.
    ana, documents = str(table.world.user("ana").id), schema.documents
    foe = documents.update().where(documents.c.key.startswith("character:npc"))
    await table.bot.store.write(lambda c: c.execute(foe.values(body=ana if names_them else "{}")))
    answer = "1 record that names you is too damaged" if names_them else "stores nothing about you"
    await table.play(ERASE.replace("stores nothing about you", answer))
    stored = await dump(table)
    assert [t for t in ("Anastasia", "Zanzibar", "Quillon", "fireball") if t in stored] == []
    assert stored.count(ana) == names_them


@pytest.mark.parametrize("step", ["characters_in", "covered_rolls", "erase_the_rest"])
async def test_one_that_is_cut_short_finishes_by_itself(table, monkeypatch, step):
    def outage(*args):
        raise OSError("the disk is gone")

    await table.play(A_LIFE)
    with monkeypatch.context() as patch:
        patch.setattr(people, step, outage)
        patch.setattr(errors.log, "disabled", True)
        await table.play(ERASE.replace("stores nothing about you", "finish by itself"))
    await table.play("restart\nwait 5 minutes")
    stored, traces = await dump(table), ["Anastasia", "Zanzibar", "Quillon", "fireball"]
    assert [t for t in (*traces, str(table.world.user("ana").id)) if t in stored] == []


async def test_other_players_fallen_lose_their_maker_and_keep_their_names(table, monkeypatch):
    monkeypatch.setattr(redacting, "_FALLEN_AT_ONCE", 2)
    await table.play("gm: /campaign create name:Salt game:freeform")
    for name in ("Ash", "Elm", "Oak"):
        await table.play(f"""
            ana: /character create name:{name}
            ana: /character give who:{name} user:bo
        """)
    tag = Redaction(table.world.user("ana").id).tag
    fallen = schema.documents.c.key.startswith("character:")
    for key, body in await rows(table, select(*schema.documents.c["key", "body"]).where(fallen)):
        body = json.dumps(json.loads(body) | {"ending": {"died": True}, "maker": tag})
        fall = schema.documents.update().where(schema.documents.c.key == key)
        await table.bot.store.write(Connection.execute, fall.values(body=body, live=False))
    await table.play(ERASE + "bo: /character list\nexpect: Ash\nexpect: Oak")
    assert tag not in await dump(table)


async def test_a_gm_leaves_the_players_their_history(table):
    await table.play("""
        gm: /conflict start game:freeform name:The Pit
        ana: /track add name:Mira hp:999
        gm: /track hp who:Mira change:-793
        gm: /roll dice:d20 picklock
    """)
    await table.play(ERASE.replace("ana", "gm") + "ana: /log\nexpect: 793\nexpect: The Pit")
    assert "picklock" not in await dump(table)


async def test_a_hidden_roll_does_not_go_unnoticed(table):
    await table.play("gm: /campaign create name:Salt game:freeform\nana: /roll dice:d20 show:me")
    await table.play(ERASE + "expect: [table] 1 hidden roll\nbo: /log\nexpect: 1 hidden roll")


async def test_a_nickname_cannot_strike_a_word_from_the_log(table):
    await table.play("""
        nickname ana: Ash
        gm: /conflict start game:freeform name:Ash Wednesday
        bo: /character create name:Brother Ash
        ana: /roll dice:d20
    """)
    await table.play(ERASE + "bo: /log\nexpect: Brother Ash\nexpect: Ash Wednesday")


async def test_it_buys_no_new_fate_roll(table):
    await table.play("""
        gm: /campaign create name:Salt game:contingency
        gm: /campaign rule name:fate-dm value:gm
        ana: /character create name:Mira
        dice: 2,3,4
        gm: /fate leave as:Mira
        gm: /undo
        gm: [Undo]
        ana: /character give who:Mira user:bo
    """)
    await table.play(ERASE + "bo: /character give who:Mira user:ana")
    await table.play("gm: /fate leave as:Mira")
    assert await rows(table, select(schema.secrets.c.faces)) == [("[2,3,4]",)]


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
