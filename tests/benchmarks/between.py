"""The commands for between fights against a conflict move, on a campaign at all of its caps."""

import asyncio
import gc
import sqlite3
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median

from PIL import Image

from rules.roll_tables.rows import MAX_ROWS
from rules.state.clock import CLOCKS, SecretClock
from rules.state.counter import MAX_COUNTERS
from rules.state.deck import Deck
from rules.state.note import Note
from rules.state.portrait import NpcPortrait
from rules.state.roll_table import RollTable
from rules.text import STORY_LIMIT
from tests.benchmarks.interactions import TIMES, at_the_caps, timed_table
from tests.benchmarks.report import row, table

ROUNDS = 15
WORDS = ("the old road " * 400)[: STORY_LIMIT - 10]
MOVE = "gm: /track hp who:Ghoul 1 change:{sign}1"
STEPS = {
    "A conflict move, `/track hp`": MOVE,
    "`/say`, with a portrait and a roll": f"ana: /say text:{WORDS} [[d20+5]]",
    "`/say`, as an NPC with a portrait": f"gm: /say as:Face 7 text:{WORDS}",
    "`/character portrait`, a link": "ana: /character portrait link:https://example.com/{n}.png",
    "`/character portrait`, a 512 px file": "ana: /character portrait file:face.png",
    "`/clock remove`": "gm: /clock remove name:Clock 0",
    "`/clock add`": "gm: /clock add name:Clock 0",
    "`/clock tick`": "gm: /clock tick name:Clock 1 by:{sign}1",
    "`/clock list`": "gm: /clock list",
    "`/note delete`": "gm: /note delete text:Note {n}.",
    "`/note add`": f"gm: /note add text:Later {WORDS}",
    "`/note list`": "gm: /note list",
    "`/counter set`": "gm: /counter set name:Pot 1 value:+1 who:party",
    "`/counter list`": "gm: /counter list",
    "`/recap`": "ana: /recap",
    "`/table delete`": "gm: /table delete name:Big 1",
    "`/table save`, 100 rows": "gm: /table save name:Big 1 file:small.txt",
    "`/table save`, 1,000 rows": "gm: /table save name:Big 1 file:big.csv",
    "`/table roll`, through two tables": "ana: /table roll name:Big 2",
    "`/table roll`, sealed": "ana: /table roll name:Big 3 show:me",
    "`/table list`": "gm: /table list",
    "`/deck end`": "gm: /deck end name:Deck 0",
    "`/deck new`": "gm: /deck new name:Deck 0 cards:Omen x200",
    "`/deck shuffle`": "gm: /deck shuffle name:Deck 0",
    "`/deck draw`": "ana: /deck draw name:Deck 0 count:5",
    "`/deck hand`": "ana: /deck hand",
    "`/deck play`": "ana: /deck play card:Omen",
}


def tables_and_decks(folder):
    rows = [f"[[{n % 9 + 1}d6]] on {WORDS[:75]} {{Big 0}}" for n in range(MAX_ROWS)]
    Path(folder, "big.csv").write_text("".join(f"{n},{row}\n" for n, row in enumerate(rows, 1)))
    Path(folder, "small.txt").write_text("\n".join(rows[:100]))
    Path(folder, "last.txt").write_text("\n".join([WORDS[:99]] * MAX_ROWS))
    yield "gm: /table save name:Big 0 file:last.txt"
    for n in range(1, RollTable.cap.most):
        yield f"gm: /table save name:Big {n} file:big.csv"
        yield f"gm: /table save name:Hush {n} file:big.csv secret:true"
    for n in range(Deck.cap.most):
        yield f"gm: /deck new name:Deck {n} cards:tarot"
        yield f"{'ana' if n < 3 else 'bo'}: /deck draw name:Deck {n} count:7"


async def fill(practice, folder):
    face = BytesIO()
    noise = Image.frombytes("RGB", (48, 48), Random(1).randbytes(48 * 48 * 3))
    noise.resize((512, 512)).save(face, "PNG")
    Path(folder, "face.png").write_bytes(face.getvalue())
    steps = ["gm: /campaign create name:Salt game:freeform", "ana: /character create name:Mira"]
    kinds = [("false", CLOCKS, "Clock", "Note"), ("true", SecretClock.cap, "Doom", "Hush")]
    for secret, clocks, name, note in kinds:
        steps += [f"gm: /clock add name:{name} {n} secret:{secret}" for n in range(clocks.most)]
        steps += [
            f"gm: /note add text:{note} {n}. {WORDS} secret:{secret}" for n in range(Note.cap.most)
        ]
    for who in ("party", "Mira"):
        steps += [f"gm: /counter set name:Pot {n} value:9 who:{who}" for n in range(MAX_COUNTERS)]
    steps += [
        f"gm: /character portrait who:Face {n} file:face.png" for n in range(NpcPortrait.cap.most)
    ]
    steps += ["ana: /character portrait file:face.png", *[f"ana: /say text:{WORDS}"] * 100]
    await practice.play("\n".join([*steps, *tables_and_decks(folder)]))
    await at_the_caps(practice, "freeform")
    await practice.play("gm: /set who:Ghoul 1 field:hp value:50")
    # Everyone has as many counters as Mira.
    with sqlite3.connect(practice.bot.store.url.database) as db:
        db.execute("""
            UPDATE documents SET body = json_set(body, '$.counters', json(
                (SELECT body -> '$.counters' FROM documents WHERE key = 'character:pc.1')))
            WHERE key LIKE 'character:%'""")
    db.close()


async def time_steps():
    times = {name: [] for name in STEPS}
    async with timed_table() as (practice, folder):
        await fill(practice, folder)
        gc.collect()
        gc.disable()  # Most of the garbage is the simulator's.
        for n in range(ROUNDS):
            for name, step in STEPS.items():
                TIMES.clear()
                sign = "-" if (n % 2 == 0) == (step == MOVE) else "+"
                await practice.play(step.format(n=n, sign=sign))
                times[name] += [ms for each in TIMES.values() for ms in each]
        gc.enable()
    return {name: median(each) for name, each in times.items()}


def main():
    times = asyncio.run(time_steps())
    move = next(iter(times.values()))
    table("At the caps", "Median ms", "Against the move")
    for name, ms in times.items():
        row(name, ms, f"{ms / move:.2f}x")
