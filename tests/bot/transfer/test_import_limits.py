import json
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_LZMA, ZipFile

import pytest

from bot.cogs import campaign
from bot.store import people
from bot.transfer import files, importing, unpacking
from rules.errors import RuleError
from rules.message import decimal
from tests.bot.transfer.exports import export
from tests.rules.refusals import refused

THERE = "gm in Elsewhere#hall"


@pytest.fixture
async def exported(table):
    await table.play("""
        gm: /campaign create name:Salt game:freeform
        ana: /character create name:Mira
        gm: /track add name:Crab hp:9
    """)
    return await export(table)


async def with_copies(table, exported, tmp_path, of, count, **fields):
    state = exported["state"]
    [model] = [who for who in state["characters"] if who["name"] == of]
    kind = model["id"].partition(".")[0]
    copies = [
        model | {"id": f"{kind}.{n}", "name": f"Copy {n}"} | fields for n in range(2, count + 2)
    ]
    campaign = state["campaign"] | {"characters_made": count + 1}
    state = state | {"campaign": campaign, "characters": state["characters"] + copies}
    (tmp_path / "edited.json").write_text(json.dumps(exported | {"state": state}))
    return await table.play(f"{THERE}: /campaign import file:edited.json")


async def test_an_import_obeys_the_caps_of_play(table, exported, tmp_path):
    for of, count, fields, reason in [
        ("Crab", 100, {}, "a roster holds 100 foes, not 101"),
        ("Crab", 61, {"channel": 1, "secret": "all"}, "60 combatants"),
        ("Crab", 2001, {"channel": 1}, "2,000 foes"),
        ("Mira", 100, {"status": "retired"}, "100 characters"),
        ("Crab", 99, {}, "is imported"),
    ]:
        assert reason in await with_copies(table, exported, tmp_path, of, count, **fields)


async def test_a_file_gives_nobody_hundreds_of_characters(table, exported, tmp_path):
    await with_copies(
        table, exported, tmp_path, "Mira", 300, status="retired", ending={"died": True}
    )
    characters = (await export(table, THERE))["state"]["characters"]
    owned = [who["name"] for who in characters if who["owner"]]
    assert (len(characters), len(owned), owned[0], owned[-1]) == (302, 100, "Mira", "Copy 301")


async def test_the_fallen_arrive_in_bites_and_are_listed_in_pages(
    table, exported, tmp_path, monkeypatch
):
    monkeypatch.setattr(unpacking, "_PAGE_BYTES", 2000)
    await with_copies(table, exported, tmp_path, "Mira", 30, ending={"died": True}, owner="7")
    await table.play(f"""
        {THERE}: /character list
        expect: Mira
        expect: The fallen · 1–25 of 30
        expect: Copy 26
        expect not: Copy 27
        {THERE}: [Next page]
        expect: Copy 27
        expect: Copy 31
        expect not: Mira
    """)
    assert len((await table.bot.store.read(people.holdings, 7)).characters) == 30


async def test_a_large_file_is_read_apart_and_can_be_cut_off(
    table, exported, tmp_path, monkeypatch
):
    monkeypatch.setattr(importing, "_SMALL", 0)
    assert "holds 100 foes, not 101" in await with_copies(table, exported, tmp_path, "Crab", 100)
    monkeypatch.setattr(campaign, "MEMORY", 1)
    await table.play("restart")
    assert "too much time or memory" in await with_copies(table, exported, tmp_path, "Crab", 5000)


async def test_nor_does_it_name_hundreds_after_them(table, exported, tmp_path):
    fields = {"status": "retired", "ending": {"died": True}, "namesake": "7"}
    await with_copies(table, exported, tmp_path, "Mira", 101, **fields)
    characters = (await export(table, THERE))["state"]["characters"]
    assert sum(bool(who["namesake"]) for who in characters) == 100
    assert [who["name"] for who in characters[:3]] == ["Mira", "#2", "Copy 3"]


async def test_each_file_is_parsed_once(table, exported, tmp_path, monkeypatch):
    parsed = []
    monkeypatch.setattr(unpacking, "parse", lambda f: parsed.append(f.name) or files.parse(f))
    with ZipFile(tmp_path / "parts.zip", "w") as volume:
        for part in (3, 1, 2):
            rest = {} if part == 1 else {"state": None, "channels": {}}
            log = [exported["log"][0] | {"line": f"Entry {part}"}]
            fields = exported | rest | {"part": part, "last": part == 3, "log": log}
            volume.writestr(f"{part}.json", json.dumps(fields))
    attached = files.File("parts.zip", (tmp_path / "parts.zip").read_bytes())
    unpacking.unpack([attached], unpacking.Destination("c", 1, 2, 0))
    assert parsed == ["3.json", "1.json", "2.json"]
    await table.play(f"{THERE}: /campaign import file:parts.zip")
    log = (await export(table, THERE))["log"]
    assert [entry["line"] for entry in log[:3]] == ["Entry 1", "Entry 2", "Entry 3"]


@pytest.mark.parametrize("value", ["{}", "[]", "0", r'"\\"', r'"\""'])
def test_values_are_counted_before_parsing_and_text_is_not(value, monkeypatch):
    monkeypatch.setattr(files, "MAX_VALUES", 100)
    with refused("it holds over {most} values", most=decimal(100)):
        files.parse(files.File("a.json", f"[{','.join([value] * 101)}]".encode()))
    text = ['\\", {[' * 2000, "\\"] * 3
    assert files.parse(files.File("a.json", json.dumps(text).encode())) == text


def zipped(method):
    with ZipFile(buffer := BytesIO(), "w", method) as volume:
        volume.writestr("a.json", str(list(range(999))))
    return buffer.getvalue()


def test_a_zip_that_cannot_be_opened_safely_is_refused():
    whole = zipped(ZIP_LZMA)
    assert [file.name for file in files.json_files(files.File("a.zip", whole))] == ["a.json"]
    for data, reason in (
        (whole[:60] + b"\xff" * 10 + whole[70:], "whole zip"),
        (zipped(ZIP_BZIP2), "bzip2"),
    ):
        with pytest.raises(RuleError, match=reason):
            list(files.json_files(files.File("a.zip", data)))
