"""Nobody can use up what others need, and a move's work is limited as a whole."""

import pytest
from sqlalchemy import select, update

from bot.store import loader, records, schema
from bot.store.journal import TALLY_LENGTH
from rules.moves import foes, step
from rules.state.caps import CAMPAIGNS, CHARACTERS, WAITS, Cap
from tests.tables.stored import rows

CAMPAIGN = "gm: /campaign create name:Salt game:freeform\n"
USED_UP = "expect: yours is used up"


def times(count, line):
    return "".join(line.format(n=n) + "\n" for n in range(count))


async def test_a_member_has_a_share_of_the_servers_campaigns(table):
    await table.play(times(CAMPAIGNS.share, "bo: /campaign create name:Extra {n} game:freeform"))
    await table.play(f"""
        bo: /campaign create name:More game:freeform
        {USED_UP}
        bo: /campaign export
        bo: /campaign import file:*.json
        {USED_UP}
        ana in #side: /campaign create name:Salt game:freeform
        expect: [table in #side] Salt
    """)


async def test_a_character_stays_in_its_makers_share_and_a_gm_has_none(table):
    await table.play(CAMPAIGN + times(CHARACTERS.share, "bo: /character create name:Extra {n}"))
    await table.play(f"""
        bo: /character give who:Extra 1 user:ana
        bo: /character create name:More
        {USED_UP}
        ana: /character create name:Mira
        expect: [table] Mira
    """)
    made = await table.play(times(CHARACTERS.share + 1, "gm: /character create name:Pregen {n}"))
    assert "used up" not in made


async def test_a_member_has_a_share_of_a_channels_waits(table):
    await table.play(CAMPAIGN + "ana: /track add name:Mira hp:20\ncy: /track add name:Tam hp:99")
    await table.play(times(WAITS.share + 1, "bo: /track hp who:Mira change:-1") + USED_UP)
    await table.play("ana: /track hp who:Tam change:-77\nexpect: [table] 77")


async def test_a_member_has_a_share_of_the_busy_channels(table, monkeypatch):
    monkeypatch.setattr(step, "SCENES", Cap("a campaign", "channels", 2, "", share=1))
    await table.play(f"""{CAMPAIGN}
        ana: /track add name:Mira hp:20
        bo in #table/One: /track hp who:Mira change:-1
        bo in #table/Two: /track hp who:Mira change:-1
        {USED_UP}
        gm in #table/Two: /conflict start
        bo in #table/Two: /track hp who:Mira change:-7
        expect: [table in #table/Two] 7
        gm: /conflict start
        expect: holds 2 channels
    """)


async def test_foes_are_counted_over_all_conflicts(table, monkeypatch):
    monkeypatch.setattr(foes, "FOES", Cap("a campaign", "foes", 3, ""))
    await table.play(f"""{CAMPAIGN}
        gm: /conflict start
        gm: /track add name:Imp count:2
        gm in #table/One: /conflict start
        gm in #table/One: /track add name:Rat count:2
        expect: holds 3 foes
    """)


async def test_one_members_hidden_rolls_do_not_bury_anothers(table, monkeypatch):
    monkeypatch.setattr(records, "COVERED_EACH", 2)
    await table.play("dice: 7771\nana: /roll dice:d9999 show:sealed")
    await table.play(times(3, "bo: /roll dice:d6 show:sealed") + "bo: /reveal seal:1")
    assert "7771" in (await table.play("ana: /reveal")).replace(",", "")


async def test_reveal_looks_through_only_the_newest_of_huge_rolls(table):
    await table.play(times(2, "bo: /roll dice:10000d6 show:sealed"))
    await table.play("bo: /reveal seal:1\nexpect: No hidden roll\nbo: /reveal\nexpect: [table]")
    await table.play("bo: /reveal seal:1\nexpect: [table]")


@pytest.mark.parametrize("option", ["hp", "init"])
async def test_the_dice_limit_counts_the_whole_move(table, option):
    await table.play(f"""
        gm: /conflict start game:freeform
        gm: /track add name:Imp count:4 group:false {option}:9000d6
        expect: [only gm] over 30,000 dice
        gm: /track add name:Rat count:3 group:false {option}:9000d6
        expect: Rat 3
    """)
    assert "Imp" not in table.board()


async def test_luck_leaves_out_a_roll_with_very_many_sizes_of_die(table):
    await table.play("ana: /roll dice:50#d(d999999)\nana: /roll dice:d4+d6+d8+d10+d12+d20+d100")
    await table.play("ana: /luck\nexpect: Overall, 7 dice")
    faces = schema.journal.c.faces
    assert len(await rows(table, select(faces).where(faces.is_not(None)))) == 1
    stored = update(schema.journal).values(faces=str([[6, 1, 1]] * TALLY_LENGTH))
    await table.bot.store.write(lambda connection: connection.execute(stored).rowcount)
    await table.play("ana: /luck\nexpect: No dice")


async def test_waiting_assembles_a_campaign_once_for_all_its_threads(table, monkeypatch):
    await table.play(CAMPAIGN + times(5, "gm in #table/T{n}: /conflict start"))
    assembled, table_of = [], loader.table_of
    monkeypatch.setattr(loader, "table_of", lambda *args: assembled.append(1) or table_of(*args))
    await table.play("bo in #lobby: /waiting")
    assert len(assembled) == 1
