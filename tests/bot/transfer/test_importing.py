import json
from io import BytesIO
from random import Random
from zipfile import ZipFile

import discord
import pytest
from sqlalchemy import func, select

from bot.store import history, schema
from bot.transfer import files
from tests.bot.transfer.exports import CAMPAIGN, carried, export, newest
from tests.tables.stored import documents, rows

THERE = "gm in Elsewhere#hall"


@pytest.fixture
async def exported(table):
    await table.play(CAMPAIGN)
    return await export(table)


async def bring_in(table, tmp_path, data, name="edited.json"):
    (tmp_path / name).write_bytes(data)
    return await table.play(f"{THERE}: /campaign import file:{name}")


async def everything(table):
    counts = [select(func.count()).select_from(each) for each in schema.metadata.sorted_tables]
    return [await rows(table, count) for count in counts], await documents(table)


async def test_on_another_server_it_is_equal_in_everything_exported(table, exported):
    await table.play(f"{THERE}: /campaign import file:*.json\nexpect: Ash and Salt is imported")
    assert table.board("Elsewhere#hall") == table.board()
    assert carried(await export(table, THERE)) == carried(exported)


async def test_play_goes_on_where_it_stopped(table, exported):
    await table.play(f"""
        {THERE}: /campaign import file:*.json
        expect: 1 other scene
        restart
        {THERE}: [Achieved]
        expect: Bar the gate
        {THERE}: /conflict add who:Lich
        expect: Lich
        ana in Elsewhere#hall: /log
        expect: fire damage
        expect not: Ghoul
        gm in Elsewhere#cellar: /campaign bind
        gm in Elsewhere#cellar: [Resume The Crypt]
        expect: Ghoul
        gm in Elsewhere#cellar: [Resume The Crypt]
        expect not: resumes
        gm in Elsewhere#cellar: /track hp who:Ghoul change:-4
        expect: 5/9
        gm in Elsewhere#cellar: /log
        expect: The Crypt
    """)
    assert "Lich" not in table.board()


async def test_a_character_can_leave_a_parked_conflict(table, exported):
    await table.play(f"""
        {THERE}: /campaign import file:*.json
        bo in Elsewhere#hall: /conflict join
        bo in Elsewhere#hall: [Move here]
        expect: bo joins The Pit
    """)
    assert await rows(table, select(schema.owed)) == []


async def test_beside_the_original_it_gets_a_new_name_and_the_importer_as_gm(table, exported):
    await table.play("""
        ana: /campaign import file:*.json
        expect: [only ana] Only a GM can take this channel
        ana in #copy: /campaign import file:*.json
        expect: Ash and Salt 2 is imported
        ana in #copy: /undo
        expect: nothing to undo
        ana in #copy: /campaign show
        expect: GM: @ana
        ana: /campaign show
        expect not: @ana
    """)


def rounded(text):
    """As an editor written in JavaScript saves numbers."""
    return json.dumps(json.loads(text, parse_int=lambda digits: int(float(digits)))).encode()


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), sort_keys=True, indent="\t").encode(),
        rounded,
    ],
)
async def test_a_resaved_file_imports_the_same(table, exported, tmp_path, resave):
    await bring_in(table, tmp_path, resave(newest(table, ".json").decode()))
    assert carried(await export(table, THERE)) == carried(exported)


def edited(exported, path, value):
    copy = inner = json.loads(json.dumps(exported))
    *way, last = [
        int(key) if key.isdigit() and len(key) < 5 else key
        for key in path.split("/" if "/" in path else ".")
    ]
    for key in way:
        inner = inner[key]
    inner[last] = value
    return json.dumps(copy).encode()


async def test_a_damaged_file_is_refused_by_place_and_creates_nothing(table, exported, tmp_path):
    await table.play(f"{THERE}: /privacy")
    text, before = newest(table, ".json"), await everything(table)
    damaged = [
        (text[:300], "edited.json, line "),
        (b"", "line 1, column 1"),
        (b"\xff\xfd" + text, "not saved as UTF-8"),
        (b"[" * 100_000, "nests too deep"),
        (b"{}", "is not a campaign"),
        (text.replace(b'"act"', b'"act": 3, "act"'), "act: that key is given twice"),
        (edited(exported, "version", 3), "newer Undercup"),
        (edited(exported, "state.schema", 99), "newer Undercup"),
        (edited(exported, "last", False), "Part 2 of that export is missing"),
        (edited(exported, "log.3.at", "soon"), "log.3.at"),
        (edited(exported, "log.4.sentences.line", ["moment", 1e300]), "log.4.sentences.line"),
        (edited(exported, "log.4.sentences.line", ["person", "x", "Y"]), "log.4.sentences.line"),
        (edited(exported, "log.4.sentences.line", "\ud800"), "invisible"),
        (edited(exported, "log.4.sentences.line", snowball(15)), "larger than play"),
        (edited(exported, "log.0.at", "0001-01-01T00:00:00+23:59"), "log.0.at"),
        (edited(exported, "log.0.at", "9999-12-31T23:59:59-23:59"), "log.0.at"),
        (edited(exported, "log.0.at", "9999-12-31T23:59:59.999999Z"), "log.0.at"),
        (edited(exported, "log.0.line", "\ud800"), "log.0.line"),
        (edited(exported, "state.campaign.name", "x" * 100_000), "larger than play can"),
        (edited(exported, "state.campaign.game", "chess"), "state.campaign: this Undercup"),
        (edited(exported, "state.campaign.house_rules", {"x": "y"}), "unknown house rule"),
        (edited(exported, "state.campaign.characters_made", 0), "state.characters.0: its id"),
        (edited(exported, "state.characters.1.name", ""), "state.characters.1.name"),
        (edited(exported, "state.characters.1.name", "a\n# b"), "not one clean line"),
        (edited(exported, "state.characters.1.name", "a\0"), "control character"),
        (edited(exported, "state.characters.0.owner", 2**70), "out of range"),
        (edited(exported, "state.characters.0.sheet", {"kind": "blank"}), "characters.0"),
        (edited(exported, "state.characters.1.id", "pc.1"), "an id is repeated"),
        (edited(exported, "state.characters", []), "a character who is gone"),
        (edited(exported, "state.scenes.0.channel", 0), "state.scenes.0"),
        (edited(exported, "state.scenes.0.mood", "grim"), "state.scenes.0.mood"),
    ]
    for data, reason in damaged:
        assert reason in await bring_in(table, tmp_path, data)
    assert "not a whole zip" in await bring_in(table, tmp_path, text, "edited.zip")
    assert "too large" in await bring_in(table, tmp_path, b" " * (files.FILE_LIMIT + 1))
    assert await everything(table) == before


async def test_no_edit_of_one_value_does_worse_than_a_refusal(table, exported, tmp_path):
    def paths(value, path):
        inner = dict(enumerate(value)) if isinstance(value, list) else value
        yield path
        for key in inner if isinstance(inner, dict) else ():
            yield from paths(inner[key], f"{path}/{key}")

    random, values = Random(7), [None, -1, 0, 10**20, "", "pc.9", "x" * 2000, [], {}, True, 1.5]
    for number, path in enumerate(random.sample(list(paths(exported["state"], "state")), 40)):
        (tmp_path / "edited.json").write_bytes(edited(exported, path, random.choice(values)))
        gm = f"gm in Elsewhere#try{number}"
        shown = await table.play(f"{gm}: /campaign import file:edited.json")
        assert "is imported" in shown or "Nothing was imported" in shown or "newer" in shown
        await table.play(f"{gm}: /conflict show\n{gm}: /conflict next\n{gm}: /character list")


async def test_a_forged_log_line_stays_text(table, exported, tmp_path):
    forged = "[x](https://evil.example)\n# **"
    await bring_in(
        table, tmp_path, edited(exported, f"log.{len(exported['log']) - 1}.line", forged)
    )
    assert "[x](https://evil.example) # **" in await table.play(f"{THERE}: /log")


async def test_a_campaign_too_large_for_one_attachment_goes_in_several(table, monkeypatch):
    await table.play(CAMPAIGN)
    [first] = await rows(table, select(schema.journal).limit(1))
    noise, template = Random(1), {k: v for k, v in first._asdict().items() if k != "id"}
    long = [
        template | {"action": -n, "line": f'"{noise.randbytes(20).hex()}"'} for n in range(1, 2501)
    ]
    await table.bot.store.write(history.append, long)
    whole = await export(table)

    monkeypatch.setattr(discord.Interaction, "filesize_limit", SmallLimit())
    await table.play("gm: /campaign export")
    zips = {name: data for name, data in table.screen.files.items() if name.endswith(".zip")}
    assert list(zips) == [f"ash-and-salt-{n}-of-3.zip" for n in (1, 2, 3)]
    assert all(len(data) <= SmallLimit.BYTES for data in zips.values())
    assert "ash-and-salt-chronicle.md" in ZipFile(BytesIO(newest(table, ".zip"))).namelist()

    one, two, three = zips
    await table.play(f"""
        {THERE}: /campaign import file:{one} file2:{three}
        expect: is missing
        {THERE}: /campaign import file:{one} file2:{one}
        expect: attached twice
        {THERE}: /campaign import file:{three} file2:{one} file3:{two}
        expect: is imported
    """)
    monkeypatch.undo()
    assert carried(await export(table, THERE)) == carried(whole)


class SmallLimit:
    """Stands in for the slot, as the simulator always says 10 MiB."""

    BYTES = 32_000

    def __get__(self, *_):
        return self.BYTES

    def __set__(self, *_):
        pass


async def test_an_edited_name_is_read_as_a_typed_one(table, tmp_path):
    await table.play(CAMPAIGN)
    edited = json.dumps(await export(table))
    edited = edited.replace("Old Tam", "Zoe\\u0308\\u00a0Tam").replace("The Pit", "The  Pit ")
    (tmp_path / "edited.json").write_text(edited)
    await table.play("gm in Elsewhere#hall: /campaign import file:edited.json")
    state = (await export(table, "gm in Elsewhere#hall"))["state"]
    assert "Zo\u00eb Tam" in [who["name"] for who in state["characters"]]
    assert state["scenes"][0]["conflict"]["name"] == "The Pit"


def snowball(depth):
    """A short sentence that triples in length at every level."""
    return ["_", "{a}{a}{a}", {"a": snowball(depth - 1)}, ""] if depth else "x"
