"""The largest files that the bot takes, and the campaigns that they make, timed as in `holds`.

python -m tests.benchmarks.largest --postgres URL files fallen
"""

import argparse
import asyncio
import json
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from bot.practice import simulator
from bot.transfer import files, sheet_files, table_files
from rules.games.d20.bestiary import MOST_AT_ONCE
from rules.moves.import_checks import MAX_DOCUMENTS
from rules.roll_tables.rows import MAX_ROWS
from rules.state import caps
from rules.state.roll_table import RollTable
from tests.benchmarks.holds import as_in_service
from tests.benchmarks.interactions import timed_table
from tests.benchmarks.report import row, table
from tests.benchmarks.stalls import stalls
from tests.bot.transfer.exports import export
from tests.tables.fights import fight

SHEETS = Path(__file__).parents[1] / "rules" / "sheets" / "d20"
THERE = "gm in Elsewhere#hall"
LIFE = {
    "`/campaign import`": f"{THERE}: /campaign import file:large.json\nexpect: is imported",
    "a move": f"{THERE}: /set who:scene field:round value:+1",
    "`/character list`": f"{THERE}: /character list",
    "`/campaign export`": f"{THERE}: /campaign export",
    "`/privacy`, erasing": "ana: /privacy\nana: [Erase]\nana: [Erase for good]",
    "`/campaign delete`": f"{THERE}: /campaign delete\n{THERE}: [Delete]",
}
ROWS = "".join(f"{n},[[2d6]] on {'the old road ' * 6}\n" for n in range(1, MAX_ROWS + 1))


def log(exported):
    """50,000 actions"""
    entries = exported["log"][:2]
    return exported | {"log": entries * (50_000 // len(entries))}


def fallen(exported):
    """20,000 fallen characters"""
    state, last = exported["state"], MAX_DOCUMENTS - 10
    gone = state["characters"][0] | {"status": "retired", "ending": {"died": True}, "channel": None}
    gone["sheet"] = {"kind": gone["sheet"]["kind"]}
    more = [gone | {"id": f"pc.{n}", "name": f"Fallen {n}"} for n in range(10, last)]
    campaign = state["campaign"] | {"characters_made": last}
    return _with(exported, campaign=campaign, characters=state["characters"] + more)


def foes(exported):
    """2,000 foes, in 40 channels"""
    state = exported["state"]
    foe = state["characters"][-1]
    more = [
        foe | {"id": f"npc.f{n}", "name": f"Foe {n}", "channel": 2 + n % 40}
        for n in range(caps.FOES.most - 1)
    ]
    return _with(exported, characters=state["characters"] + more)


def scenes(exported):
    """20,000 idle channels"""
    [busy] = exported["state"]["scenes"]
    idle = busy | {"conflict": None, "prompts": []}
    return _with(exported, scenes=[busy, *(idle | {"channel": n} for n in range(2, 19_990))])


def tables(exported):
    """120 tables of 1,000 rows"""
    [one] = exported["state"]["assets"]
    return _with(exported, assets=[one | {"id": f"Big {n}"} for n in range(RollTable.cap.most)])


def _with(exported, **state):
    return exported | {"state": exported["state"] | state}


def attachments(folder):
    def filled(limit, start, each, end=""):
        return start + each * ((limit - len(start + end)) // len(each)) + end

    block = (SHEETS / "monsters.md").read_text("utf-8").partition("\nLedger Moth")[0]
    sheet = (SHEETS / "wizard.json").read_text("utf-8").rstrip().removesuffix("}")
    texts = {
        "numbers.json": f"[{'0.123456789,' * (files.MAX_VALUES - 9)}0]",
        "rows.csv": ROWS,
        "brackets.txt": filled(table_files._SMALL - 1, "", "["),
        "words.txt": filled(table_files.FILE_LIMIT, "", "a, "),
        "lines.txt": filled(table_files.FILE_LIMIT, "", " \n"),
        "foundry.json": filled(table_files.FILE_LIMIT, '{"results": [', "[],", "[]]}"),
        "monsters.md": "\n".join(block.replace("Kiln", f"Kiln {n}") for n in range(MOST_AT_ONCE)),
        "many.md": "\n".join(block.replace("Kiln", f"Kiln {n}") for n in range(5000)),
        "sheet.json": filled(sheet_files.FILE_LIMIT - 999, f'{sheet}, "more": [', "0,", "0]}"),
    }
    for name, text in texts.items():
        Path(folder, name).write_text(text, "utf-8")
    Image.radial_gradient("L").resize((5000, 5000)).convert("RGBA").save(folder / "face.png")
    return {
        "`/campaign import`, 2 million numbers": f"{THERE}: /campaign import file:numbers.json",
        "`/table save`, 1,000 rows": "gm: /table save name:Big file:rows.csv",
        "`/table save`, 128 KiB of brackets": "gm: /table save name:Big file:brackets.txt",
        "`/table save`, 2 MiB on one line": "gm: /table save name:Big file:words.txt",
        "`/table save`, a million lines": "gm: /table save name:Big file:lines.txt",
        "`/table save`, 2 MiB of JSON": "gm: /table save name:Big file:foundry.json",
        "`/track bestiary`, 500 monsters": "gm: /track bestiary file:monsters.md\nexpect: 500",
        "`/track bestiary`, 5,000 monsters": "gm: /track bestiary file:many.md",
        "`/character import`, 10 MiB": "ana: /character import file:sheet.json\nexpect: Odile",
        "`/character portrait`, 25 megapixels": "ana: /character portrait file:face.png",
    }


CAMPAIGNS = {grow.__name__: grow for grow in (log, fallen, foes, scenes, tables)}


async def steps_of(case, practice, folder):
    await practice.play(fight("5e"))
    if case not in CAMPAIGNS:
        return attachments(folder)
    Path(folder, "rows.csv").write_text(ROWS)
    await practice.play("gm: /table save name:Big file:rows.csv")
    grow = CAMPAIGNS[case]
    Path(folder, "large.json").write_text(json.dumps(grow(await export(practice))))
    return {f"{grow.__doc__}: {name}": step for name, step in LIFE.items()}


async def time_steps(cases, postgres):
    for case in cases:
        async with timed_table(postgres) as (practice, folder):
            steps = await steps_of(case, practice, folder)
            with as_in_service():
                for name, step in steps.items():
                    row(name, *await stalls(practice, practice.play(step)))


def main(cases=(), postgres=None):
    table("The largest input, ms", "CPU", "Writer", "Hold")
    # On a busy machine, an import outlasts the practice table's own patience.
    with patch.object(simulator, "SETTLE_SECONDS", files.SECONDS):
        asyncio.run(time_steps(cases or ["files", *CAMPAIGNS], postgres))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("cases", nargs="*")
    parser.add_argument("--postgres", metavar="URL", help="a server to use in place of SQLite")
    main(**vars(parser.parse_args()))
