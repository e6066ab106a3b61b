"""Every command, button, form and suggestion, timed inside the bot on the practice table.

The same seeded random players play on each kind of database, so like is compared with like.
Times are of the CPU, and include the simulated Discord's own work.
"""

import asyncio
import gc
import resource
import sqlite3
import time
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import product
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory

import discord

from bot.dispatch.interactions import pressed
from bot.practice.table import PracticeTable
from rules.state.ruleset import GAMES
from tests.benchmarks.report import row, table
from tests.postgres import new_database
from tests.tables.conftest import SeededBot
from tests.tables.fights import fight, foe
from tests.tables.monkey import GROUPS, Monkey, commands

CAMPAIGNS, JOURNAL_ROWS = 10_000, 1_000_000
KEEPS_THE_TABLE = (
    *("campaign create", "campaign archive", "campaign delete", "campaign import", "Erase"),
    *("conflict close", "Close", "Archive", "Delete", "scene", "astro end", "The conflict ends"),
)
TIMES = defaultdict(list)


def cpu_ms():
    """Of all threads, and of the child processes that have ended."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (time.process_time() + children.ru_utime + children.ru_stime) * 1000


class TimedBot(SeededBot):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        watch = self.monitor.watch

        def timed(interaction):
            watch(interaction)
            began = cpu_ms()
            asyncio.current_task().add_done_callback(
                lambda _: TIMES[name_of(interaction)].append(cpu_ms() - began)
            )

        self.monitor.watch = timed


def name_of(interaction):
    if not interaction.command:
        return f"[{pressed(interaction).partition(',')[0].strip('1[]').strip(chr(34))[:24]}]"
    suggesting = interaction.type is discord.InteractionType.autocomplete
    return f"/{interaction.command.qualified_name}{' (suggestions)' if suggesting else ''}"


@asynccontextmanager
async def timed_table(postgres=None):
    """A practice table on a new database, and the folder of its attachments."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        url = postgres and await stack.enter_async_context(new_database(postgres))
        opening = PracticeTable.open(url, folder=folder, bot_type=TimedBot)
        yield await stack.enter_async_context(opening), folder


async def usual(practice, game):
    """3 characters, 4 combatants and 2 goals, with about 1,000 actions behind them."""
    await practice.play(f"{fight(game)}\ncy: /conflict join\ngm: /goal add name:Flee difficulty:1")
    await lengthen_log(practice, 1000)


async def crowded_database(practice, game):
    await usual(practice, game)
    with sqlite3.connect(practice.bot.store.url.database) as db:
        db.execute(f"""
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {CAMPAIGNS})
            INSERT INTO documents
            SELECT 'c' || i, key, i, live, CASE WHEN holds THEN i END, schema, revision, stamp,
                updated, body
            FROM n, (SELECT * FROM documents)""")
        db.execute("""
            INSERT INTO bindings SELECT guild, guild, campaign FROM documents
            WHERE key = 'campaign' AND campaign GLOB 'c*' AND guild <= 1000000""")
        db.execute(f"""
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {JOURNAL_ROWS})
            INSERT INTO journal (action, interaction, guild, campaign, channel, user, at, line,
                private, undone, faces, dice)
            SELECT i, i, 1 + i % {CAMPAIGNS}, 'c' || (1 + i % {CAMPAIGNS}), 1 + i % {CAMPAIGNS},
                i % 49999, i, '"Mira rolls 17 on 1d20+5"', 0, 0, '[[20,1,12]]', '1d20+5' FROM n""")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    db.close()


async def at_the_caps(practice, game):
    """100 characters, 60 combatants and 40 goals, with 10,000 actions behind them."""
    steps = [fight(game), f"{foe(game, 'Ghoul')} count:30"]
    steps += [f"p{n}: /conflict join" for n in range(27)]
    steps += [f"q{n}: /character create name:Extra {n}" for n in range(71)]
    steps += [f"gm: /goal add name:Goal {n} difficulty:2" for n in range(39)]
    await practice.play("\n".join(steps))
    await lengthen_log(practice, 10_000)


async def lengthen_log(practice, rows):
    """A quarter of the actions each are the GM's, Ana's, Bo's and Cy's."""
    gm, ana, bo, cy = (practice.world.user(who).id for who in ("gm", "ana", "bo", "cy"))
    more = f"""
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {rows})
        INSERT INTO journal (action, interaction, guild, campaign, channel, "user", at, line,
            private, undone, faces, dice)
        SELECT -i, i, guild, campaign, channel,
            CASE i % 4 WHEN 0 THEN {gm} WHEN 1 THEN {ana} WHEN 2 THEN {bo} ELSE {cy} END,
            at, '"Mira rolls 17 on 1d20+5"', false, false, '[[20,1,12]]', '1d20+5'
        FROM n, (SELECT * FROM journal ORDER BY id LIMIT 1 OFFSET 1) AS model"""
    await practice.bot.store.write(lambda connection: connection.exec_driver_sql(more).close())


async def time_everything():
    """Each game takes the three in turn, so that a busy moment falls on all of them alike."""
    times = {arrange: defaultdict(list) for arrange in (usual, crowded_database, at_the_caps)}
    for game, arrange in product(GAMES, times):
        async with timed_table() as (practice, folder):
            Path(folder, "junk.json").write_text("{}")  # What the random players attach.
            await arrange(practice, game)
            gc.collect()
            gc.disable()  # Most of the garbage is the simulator's.
            TIMES.clear()
            await play(practice, game)
            gc.enable()
        for name, each in TIMES.items():
            times[arrange][name] += each
    return [
        {name: median(each) for name, each in column.items() if len(each) >= 3}
        for column in times.values()
    ]


async def play(practice, game):
    monkey, others = Monkey(practice, game, "timing"), {*GROUPS.values()} - {GROUPS[game]}
    await practice.play("gm: /campaign export\ngm in Elsewhere#hall: /campaign import file:*.json")
    for who in ("gm", "ana", "bo"):
        for name in commands(practice):
            if not name.startswith((*KEEPS_THE_TABLE, *others)):
                await monkey.command(who, name)
                await monkey.act(who, avoid=(*KEEPS_THE_TABLE, *others))


def main():
    fresh, crowded, capped = asyncio.run(time_everything())
    names = sorted(fresh.keys() & crowded.keys() & capped.keys(), key=lambda n: -capped[n])
    table("Median ms, slowest first", "Usual", "Crowded database", "At the caps")
    for name in names[:8]:
        row(f"`{name}`", fresh[name], crowded[name], capped[name])
    columns = (fresh, crowded, capped)
    row(
        f"All {len(names)}, geometric mean", *(geometric_mean(c[n] for n in names) for c in columns)
    )
    for title, other in (("crowded database", crowded), ("caps", capped)):
        worst = sorted(names, key=lambda name: fresh[name] / other[name])[:3]
        ratios = ", ".join(f"{name} {other[name] / fresh[name]:.1f}x" for name in worst)
        print(f"\nWorst against usual, {title}: {ratios}")
