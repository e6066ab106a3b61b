"""Numbers that come from files: a character, a GM's bestiary and the host's."""

import asyncio
import json
import re
import shutil
from hashlib import sha256
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.cli import bestiary
from bot.errors import HostError
from bot.practice.table import PracticeTable
from tests.hosting.helpers import contents

FILES = Path(__file__).parents[3] / "rules" / "sheets" / "d20"


@pytest.fixture
async def fight(table, tmp_path):
    for name in ("monsters.md", "ranger.json", "wizard.json"):
        shutil.copy(FILES / name, tmp_path)
    await table.play("gm: /conflict start game:5e")
    return table


async def test_a_character_is_shown_first_and_a_second_import_keeps_its_wounds(fight, tmp_path):
    await fight.play("""
        ana: /character import file:wizard.json
        expect: [only ana] hp 15/17
        expect not: [table]
        ana: /character list
        expect not: Odile
        restart
        ana: [Keep]
        expect: [table] Odile
        gm: /set who:Odile field:hp value:4
        ana: /character import file:wizard.json
        expect: This updates Odile
        ana: [Keep]
        expect: 4/17
        dice: 10
        ana: /roll dice:arcana
        expect: 13
    """)
    assert (await fight.play("gm: /character list")).count("Odile") == 1


async def test_an_empty_seat_takes_the_import_by_taps(fight):
    await fight.play("""
        ana: [Join]
        ana: [My turn]
        ana: [Import]
        ana: {file: wizard.json}
        ana: [Keep]
    """)
    assert "Odile" in fight.board()
    assert " ana" not in fight.board()


async def test_a_namesake_of_someone_elses_is_not_overwritten(fight):
    await fight.play("""
        bo: /character create name:Odile
        ana: /character import file:wizard.json
        ana: [Keep]
        expect not: [table]
        bo: /character show
        expect not: 15/17
    """)


async def test_the_wrong_file_is_refused_and_nothing_of_it_is_stored(fight, tmp_path, database_url):
    (tmp_path / "notes.json").write_text(json.dumps({"secret": "Zyxwv"}))
    await fight.play("""
        ana: /character import file:notes.json
        expect: [only ana] /track sheet
        ana: /character import file:ranger.json
        expect: [only ana] Those numbers are for pf2
        gm in #side: /campaign create name:Other game:contingency
        ana in #side: /character import file:wizard.json
        expect: This channel plays Contingency
    """)
    assert "Zyxwv" not in str(await contents(database_url))


async def test_a_gms_bestiary_is_private_and_brings_its_numbers(fight):
    await fight.play("""
        ana: /track bestiary file:monsters.md
        expect: Only a GM
        gm: /track bestiary file:monsters.md
        expect: [only gm] 2 monsters added
        expect: Weir Lurker is for pf2
        expect: part of Audit
        expect not: [table]
        gm: /track add name:kiln  HOUND count:2
        gm: /character show name:Kiln Hound 2
        expect: 26/26
        gm: /track add name:Ledger Moth hp:77
        gm: /character show name:Ledger Moth
        expect: 77/77
    """)
    assert await fight.suggestions("gm: /track add name:hou") == ["Kiln Hound"]
    assert await fight.suggestions("ana: /track add name:hou") == []
    await fight.play("gm: /track bestiary remove:kiln\ngm: /track bestiary\nexpect: 1 monster of")
    await fight.play("gm: /undo\ngm: [Undo]\ngm: /track bestiary\nexpect: 2 monsters of")
    [name] = re.findall(r"\(file (.*\.json)\)", await fight.play("gm: /campaign export"))
    await fight.play(f"""
        gm in Elsewhere#hall: /campaign import file:{name}
        gm in Elsewhere#hall: /track bestiary
        expect: 2 monsters of
    """)


@pytest.mark.parametrize(("count", "listed"), [(10, 10), (11, 0)])
async def test_a_whole_books_unread_parts_are_counted(fight, tmp_path, count, listed):
    moth = (FILES / "monsters.md").read_text("utf-8").split("\n\n")[1]
    blocks = [moth.replace("Ledger Moth", f"Moth {letter}") for letter in "BCDEFGHJKLM"[:count]]
    blocks.append(moth.replace("HP 5 (2d4)\n", ""))
    (tmp_path / "book.md").write_text("\n\n".join(blocks), "utf-8")
    told = await fight.play("gm: /track bestiary file:book.md\nexpect: Ledger Moth missing")
    assert told.count("part of Audit") == listed + 1
    assert (f"Parts of {count} stat blocks" in told) == (not listed)


async def test_the_form_takes_a_pasted_stat_block(fight):
    block = (FILES / "monsters.md").read_text("utf-8").split("\n\n")[1].replace("\n", r"\n")
    await fight.play(f"""
        gm: /track add
        gm: {{numbers: {block}}}
        expect: [table] Ledger Moth
        expect: [only gm] part of Audit
        gm: /character show name:Ledger Moth
        expect: 5/5
    """)


@pytest.fixture
async def srd(monkeypatch, database_url, tmp_path):
    """Our own monsters, served on loopback where the SRD would be."""
    served = {"monsters.md": (FILES / "monsters.md").read_bytes()}

    async def file(request):
        return web.Response(body=served[request.match_info["name"]])

    app = web.Application()
    app.router.add_get("/{name}", file)
    async with TestServer(app) as server:
        monkeypatch.setattr(bestiary, "SRD", str(server.make_url("")).rstrip("/"))
        monkeypatch.setattr(
            bestiary, "SRD_FILES", {n: sha256(b).hexdigest() for n, b in served.items()}
        )
        monkeypatch.setenv("UNDERCUP_DATABASE_URL", database_url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.chdir(tmp_path)
        yield served


async def shell(*arguments):
    return await asyncio.to_thread(bestiary.bestiary, *arguments)


async def test_the_hosts_monsters_reach_every_server(srd, capsys, database_url):
    assert await shell("add", "srd") == await shell("add", "SRD") == 0
    assert bestiary.ATTRIBUTION in capsys.readouterr().out
    await shell("remove", "ledger moth")
    await shell("list", None)
    assert capsys.readouterr().out.splitlines()[1:] == ["5e\tKiln Hound", "pf2\tWeir Lurker"]
    async with PracticeTable.open(database_url) as table:
        await table.play("""
            gm in Elsewhere#hall: /conflict start game:pf2
            gm in Elsewhere#hall: /track add name:Weir Lurker
            gm in Elsewhere#hall: /character show name:Weir Lurker
            expect: 9/9
            gm: /conflict start game:5e
        """)
        assert await table.suggestions("gm: /track add name:") == ["Kiln Hound"]


async def test_a_download_that_has_changed_adds_nothing(srd, capsys):
    srd["monsters.md"] += b"\n"
    with pytest.raises(HostError, match="not the file that was expected"):
        await shell("add", "srd")
    await shell("list", None)
    assert capsys.readouterr().out == "The bestiary is empty.\n"


async def test_a_foe_without_numbers_is_told_of_near_names(fight):
    await fight.play("""
        gm: /track bestiary file:monsters.md
        gm: /track add name:Hound
        expect: [only gm] Hound has no numbers: the bestiary has Kiln Hound
        expect not: [table] Kiln
        gm: /track add name:Imp
        expect: [only gm] Imp has no numbers yet
        gm: /track add name:Kiln Hound count:2
        expect not: no numbers
        expect: [Unveil all 2]
        expect not: [Unveil Kiln
    """)
