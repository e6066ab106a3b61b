from bot.transfer import exporting
from tests.bot.transfer.exports import CAMPAIGN, export, newest


async def test_the_gm_privately_gets_a_versioned_file_and_a_chronicle(table):
    await table.play(CAMPAIGN)
    exported = await export(table)
    assert (exported["format"], exported["version"]) == ("undercup-campaign", 2)
    names = [who["name"] for who in exported["state"]["characters"]]
    assert sorted(names) == ["Ghoul", "Lich", "Mira *the* Bold", "Old Tam", "bo"]
    assert "exported" not in table.seen_by("ana")
    chronicle = newest(table, ".md").decode()
    for line in (
        "# Ash and Salt",
        r"The party: Mira \*the\* Bold and bo.",
        "## 1 January 2026",
        "- The Pit began.",
        "Meanwhile:\n\n- The Crypt began.",
        r"- Bar the gate \[2\]",
        "**Old Tam** died.\n\n> He was \\<b>smiling\\</b>.",
    ):
        assert line in chronicle


async def test_a_player_cannot_export(table):
    await table.play(CAMPAIGN + "ana: /campaign export\nexpect: [only ana] Only a GM")
    assert not table.screen.files


async def test_a_gm_gets_nothing_from_a_channel_that_they_cannot_see(table):
    await table.play(CAMPAIGN + "gm: /campaign gm user:dee")
    await export(table, "dee")
    everything = (newest(table, ".json") + newest(table, ".md")).decode()
    assert "The Pit" in everything
    assert "Crypt" not in everything
    assert "Ghoul" not in everything


async def test_an_effect_that_an_unseen_conflict_was_timing_stays_behind(table):
    await table.play(CAMPAIGN + "gm in #den: /effect add who:bo name:Crypt chill rounds:3")
    assert "Crypt chill" in str(await export(table))
    await table.play("gm: /campaign gm user:dee")
    assert "Crypt" not in str(await export(table, "dee"))


async def test_it_holds_the_prep_that_the_log_shows_whichever_gm_made_it(table):
    await table.play(f"""{CAMPAIGN}
        role Keepers: dee
        gm: /campaign gm role:Keepers
        dee: /track add name:Wraith hp:9 secret:all
        gm: /log
        expect: Lurking unseen: Wraith
    """)
    assert "Lurking unseen: Wraith" in str((await export(table))["log"])


async def test_hidden_rolls_stay_out_of_it(table):
    await table.play(CAMPAIGN)
    for show in ("me", "sealed", "gm", "blind"):
        await table.play(f"dice: 7771\nana: /roll dice:d9999 show:{show}")
    log = (await export(table))["log"]
    assert not [entry for entry in log if "7771" in entry["line"].replace(",", "")]


async def test_a_covered_fate_roll_goes_in_with_no_way_to_its_faces(table):
    await table.play(CAMPAIGN + "dice: 7,7,7\ngm in #den: /fate leave as:bo")
    [fate] = [who["fate"] for who in (await export(table))["state"]["characters"] if who["fate"]]
    assert (fate["id"], fate["seal"], fate["shown"]) == ("", "", [])


async def test_what_was_undone_is_marked_in_the_log_and_left_out_of_the_chronicle(table):
    await table.play("""
        gm: /conflict start game:freeform name:The Pit
        gm: /conflict close
        gm: /undo
        gm: [Undo]
    """)
    log = (await export(table))["log"]
    assert [entry["chronicle"] for entry in log if entry.get("undone")] == ["The Pit ended."]
    assert b"ended" not in newest(table, ".md")


async def test_a_process_of_its_own_writes_the_same_files(table, monkeypatch):
    await table.play(CAMPAIGN + "gm: /campaign rule name:language value:de")

    async def files():
        await table.play("gm: /campaign export")
        return newest(table, ".json").partition(b'"part"')[2], newest(table, ".md")

    here = await files()
    monkeypatch.setattr(exporting, "_FEW", 0)
    assert await files() == here
    assert b'\n  "state": {\n    "schema"' in here[0]
