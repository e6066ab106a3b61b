"""Commands a second, on real processes against the loopback Discord, beside two baselines."""

import asyncio
import gc
import re
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from itertools import count, cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import uvloop

from bot.store.migrate import migrate
from bot.store.urls import parse_url
from tests.benchmarks.report import row, table
from tests.benchmarks.turns import TURNS
from tests.wire import rest
from tests.wire.loopback import Loopback
from tests.wire.process import UNDERCUP, BotProcess
from tests.wire.rest import PATIENCE

TABLES, PLAYERS, ROUNDS, SECONDS = 50, 8, 3, 3
WARM_UP = 0.5
DICE = ["1d20+5", "8d6", "2d20kh1+7", "4d6kh3", "1d8+2d6+3", "3d6e6", "1d100", "2d6ro1+4"]
BASELINES = str(Path(__file__).with_name("baselines.py"))
PROGRAMS = {
    "ceiling": (sys.executable, "-P", BASELINES, "ceiling"),
    "conventional": (sys.executable, "-P", BASELINES, "conventional"),
    "undercup": (UNDERCUP, "run"),
}


@dataclass
class Result:
    rate: float
    p50: float
    p99: float
    cpu: float
    """The bot's own CPU time for each command. The last three are in milliseconds."""


class Bench:
    """One bot, and tables that each send their next command when the last is answered."""

    def __init__(self, discord, bot):
        self.discord, self.bot = discord, bot
        self._board_edited = defaultdict(asyncio.Event)
        edit = discord.rest._edit

        def watched(message, body):
            self._board_edited[message.channel_id].set()
            return edit(message, body)

        discord.rest._edit = watched

    def seats(self, server):
        return [self.discord.seat(f"player{server}.{n}", server) for n in range(PLAYERS)]

    async def send(self, seat, command, with_board=False, **options):
        """Milliseconds until the reply. With a board, returns only once that is edited too."""
        edited = self._board_edited[seat.channel_id]
        edited.clear()
        sent = await self.discord.slash(seat, command, **options)
        assert sent.original.only_for is None, f"/{command} was refused: {sent.original.text}"
        if with_board:
            await asyncio.wait_for(edited.wait(), PATIENCE)
        del self.discord.rest.interactions[sent.payload["token"]]
        del self.discord.rest.messages[sent.original.payload["id"]]
        return sent.latency * 1000

    def rolls(self, servers):
        seats = [seat for group in zip(*map(self.seats, servers), strict=True) for seat in group]
        for number, seat, dice in zip(count(), cycle(seats), cycle(DICE)):
            # A modifier that keeps changing, so that no cache of expressions does all the work.
            yield self.send(seat, "roll", dice=f"{dice}+{number % 997}")

    async def fight(self, game, server):
        """Set a table up, and return its endless moves."""
        # Several GMs take turns, as nobody may send this fast alone.
        gms = [
            replace(self.discord.seat(f"{server}.{n}", server), name="gm") for n in range(PLAYERS)
        ]
        players = self.seats(server)[:4]
        await self.discord.slash(gms[0], "conflict start", game=game)
        for gm in gms[1:]:
            await self.discord.slash(gm, "campaign gm")
        for seat in players:
            await self.discord.slash(seat, "conflict join")
        setup, moves = TURNS[game]([seat.name for seat in players])
        for command, options in setup:
            await self.send(gms[0], command, **options)
        return (
            self.send(gm, command, True, **options)
            for gm, (command, options) in zip(cycle(gms), cycle(moves))
        )

    async def measure(self, tables, seconds=SECONDS):
        latencies, began, cpu = [], time.perf_counter(), self.cpu()

        async def play(moves):
            while time.perf_counter() < began + seconds:
                latencies.append(await next(moves))

        gc.collect()
        gc.disable()  # Pauses of the driver would count against the bot.
        await asyncio.gather(*map(play, tables))
        gc.enable()
        rate, cpu = len(latencies) / (time.perf_counter() - began), self.cpu() - cpu
        p99 = quantiles(latencies, n=100)[-1]
        return Result(rate, median(latencies), p99, cpu * 1000 / len(latencies))

    def cpu(self):
        stat = Path(f"/proc/{self.bot.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(stat[11]) + int(stat[12])) / 100

    def megabytes(self):
        status = Path(f"/proc/{self.bot.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


@asynccontextmanager
async def bench(program, servers=TABLES):
    with TemporaryDirectory() as folder:
        async with Loopback() as discord, BotProcess(discord, Path(folder), program) as bot:
            for server in range(servers):
                discord.seat("gm", server)
            if program == PROGRAMS["undercup"]:  # As on every start but its first.
                await migrate(parse_url(bot.settings["UNDERCUP_DATABASE_URL"]))
            await bot.start()
            yield Bench(discord, bot)


def middle(results):
    return Result(
        *(median(values) for values in zip(*(vars(r).values() for r in results), strict=True))
    )


async def rolling(benches):
    """Interleaved rounds, so that a busy moment on the machine falls on all three alike."""
    busy, alone = defaultdict(list), defaultdict(list)
    tables = {name: [b.rolls([server]) for server in range(TABLES)] for name, b in benches.items()}
    for name, b in benches.items():
        await b.measure(tables[name], WARM_UP)
    for _ in range(ROUNDS):
        for name, b in benches.items():
            busy[name].append(await b.measure(tables[name]))
            alone[name].append(await b.measure([b.rolls(range(TABLES))], 1))
    table("/roll", "a second", "p50 ms", "p99 ms", "CPU ms", "alone, p50 ms", "MB")
    for name, b in benches.items():
        row(name, *vars(middle(busy[name])).values(), middle(alone[name]).p50, b.megabytes())
    return {name: middle(results) for name, results in busy.items()}


async def fighting(b, ceiling):
    """Each game has servers of its own."""
    table("A move and its board", "a second", "p50 ms", "p99 ms", "CPU ms", "% of ceiling")
    for number, game in enumerate(TURNS):
        servers = range(number * TABLES, (number + 1) * TABLES)
        tables = await asyncio.gather(*(b.fight(game, server) for server in servers))
        await b.measure(tables, WARM_UP)
        result = middle([await b.measure(tables) for _ in range(ROUNDS)])
        row(game, *vars(result).values(), 100 * result.rate / ceiling)


async def compare():
    async with AsyncExitStack() as stack:
        benches = {name: await stack.enter_async_context(bench(p)) for name, p in PROGRAMS.items()}
        results = await rolling(benches)
    ours, ceiling, usual = results["undercup"], results["ceiling"], results["conventional"]
    print(
        f"\n/roll: {ours.rate / usual.rate:.1f}x the conventional bot, "
        f"{ours.rate / ceiling.rate:.0%} of the ceiling, p99 1/{usual.p99 / ours.p99:.0f} of its"
    )
    async with bench(PROGRAMS["undercup"], TABLES * len(TURNS)) as b:
        await fighting(b, ceiling.rate)


def run(benchmark):
    rest.DEADLINE = PATIENCE  # A late answer is timed, where Discord would drop it.
    uvloop.run(benchmark)


def main():
    run(compare())
