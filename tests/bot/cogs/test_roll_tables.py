import json

import pytest

from rules.state.roll_table import RollTable
from tests.bot.transfer.exports import newest


@pytest.fixture
async def table(table):
    await table.play("gm: /campaign create name:Vale game:contingency")
    return table


async def test_a_file_of_a_thousand_rows_is_saved_paged_and_rolled(table, tmp_path):
    rows = "".join(f"{n};Thing {n}\r\n" for n in range(1, 1001))
    (tmp_path / "odd_things.csv").write_text(rows, "utf-16")
    (tmp_path / "latin.txt").write_bytes("é\nb".encode("latin-1"))
    await table.play("""
        ana: /table save
        ana: {file: odd_things.csv}
        expect: odd things · 1d1000 · 1000 rows
        ana: [All rows]
        ana: [Next page]
        expect: 21–40 of 1000
        dice: 1000
        bo: [Roll]
        expect: [table] Thing 1000
        ana: /table save file:latin.txt
        expect: not text in UTF-8
    """)


async def test_a_hidden_result_outlasts_its_table_and_is_proved(table):
    await table.play("""
        gm: /table save name:Loot entries:[[d8]] rubies, dust
        dice: 1,7
        ana: /table roll name:loot show:sealed
        expect not: rubies
        gm: /table delete name:Loot
        ana: [Again]
        expect: not here
        ana: /reveal
        expect: [table] 7 rubies
        expect: 1d2;1d8 1,7
        bo: [Verify]
        expect: The seal matches
    """)


async def test_a_secret_table_is_out_of_a_players_reach(table):
    await table.play("""
        gm: /table save name:Plot entries:The duke did it secret:true
        gm: /table save name:plot entries:The cook did it
        expect not: [table]
        ana: /table roll name:Plot
        expect: There are none yet
        ana: /table save name:Bait entries:{Plot}
        gm: /table roll name:Bait
        expect: [table] {Plot}
        ana: /table save name:Mine entries:a, b secret:true
        expect: Only a GM
        gm: /table roll name:plot show:me
        expect: [only gm] The cook did it
        ana: /log
    """)
    assert "did it" not in table.seen_by("ana")


async def test_a_loop_is_named_and_a_roll_on_it_ends(table):
    await table.play("""
        gm: /table save name:A entries:{B} {B}
        expect: is called “B”
        gm: /table save name:B entries:x{a}
        expect: Loop: B → A → B
        gm: /table roll name:A
        expect: the rest is not rolled
    """)


async def test_no_result_is_refused(table):
    await table.play("""
        gm: /table save name:Gap entries:1-2 a; 5-6 b
        dice: 3
        gm: /table roll name:Gap
        expect: Gap has no row for 3
        gm: /table save name:Huge entries:[[1/(d2-1)]] [[9999d6]] [[9999d6]] [[9999d6]] [[9999d6]]
        dice: 1,1
        gm: /table roll name:Huge show:sealed
        expect: [table] rolls under the cup
    """)


async def test_a_table_is_its_authors_and_each_player_has_a_share(table):
    for number in range(RollTable.cap.share):
        await table.play(f"ana: /table save name:T{number} entries:a, b")
    await table.play("""
        ana: /table save name:More entries:a, b
        expect: yours is used up
        ana: /table save name:t0 entries:c, d
        expect: ana replaces the table t0
        bo: /table save name:T0 entries:e, f
        expect: someone else's table
        bo: /table delete name:T0
        expect: Only a GM
        ana: /undo
        ana: [Undo]
        dice: 1
        bo: /table roll name:t0
        expect: on T0 a
        bo: /table save name:Bos entries:e, f
        ana: /privacy
        ana: [Erase]
        ana: [Erase for good]
    """)
    assert await table.suggestions("gm: /table roll name:") == ["Bos"]


async def test_tables_move_with_their_campaign_and_are_checked(table, tmp_path):
    await table.play("""
        gm: /table save name:Plot entries:{Who} did it secret:true
        ana: /table save name:Who entries:The duke
        gm: /campaign export
        gm in Elsewhere#hall: /campaign import file:*.json
        gm in Elsewhere#hall: /table roll name:Plot
        expect: The duke did it
    """)
    for edit in ({"dice": "nonsense"}, {"rows": [[2, 1, "a"]]}, {"id": "a\nb"}):
        export = json.loads(newest(table, ".json"))
        export["state"]["assets"][0] |= edit
        (tmp_path / "edited.json").write_text(json.dumps(export))
        await table.play("gm in #other: /campaign import file:edited.json\nexpect: state.assets.0")


async def test_a_gm_is_asked_which_table_when_a_secret_one_shares_its_name(table):
    await table.play("""
        gm: /table save name:Road entries:wraith, ghoul secret:true
        ana: /table save name:Road entries:rain, sun
        gm: /table roll name:Road
        expect: [only gm] could be 📢 Road or 🔒 Road
        dice: 1, 2
        gm: /table roll name:📢 Road
        expect: [table] rain
        ana: /table roll name:Road
        expect: [table] sun
    """)


async def test_dice_are_rolled_with_a_coin_right_after_them(table):
    await table.play("""
        ana: /table save name:Loot entries:2d6*100gp and 1d4sp; nothing
        dice: 1, 4,5, 3
        ana: /table roll name:Loot
        expect: (900)gp
        expect: (3)sp
    """)
