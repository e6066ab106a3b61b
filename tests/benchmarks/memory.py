"""Whether memory stays flat in a long run, beside the conventional bot's after a short one."""

import asyncio
from itertools import cycle

from tests.benchmarks.load import PROGRAMS, TABLES, bench, run
from tests.benchmarks.report import row, table
from tests.benchmarks.turns import TURNS

LONG_RUN = 100_000


async def lasting():
    """Half of the tables roll, and half fight."""
    table("Commands", "MB", "Times the conventional bot's")
    async with bench(PROGRAMS["conventional"]) as b:
        await b.measure([b.rolls([server]) for server in range(TABLES)])
        usual = b.megabytes()
    async with bench(PROGRAMS["undercup"]) as b:
        games = zip(range(0, TABLES, 2), cycle(TURNS))
        tables = [await b.fight(game, server) for server, game in games]
        tables += [b.rolls([server]) for server in range(1, TABLES, 2)]

        async def play(moves):
            for _ in range(LONG_RUN // 5 // TABLES):
                await next(moves)

        for fifth in range(1, 6):
            await asyncio.gather(*map(play, tables))
            row(f"{fifth * LONG_RUN // 5:,}", b.megabytes(), b.megabytes() / usual)


def main():
    run(lasting())
