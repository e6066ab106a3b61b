"""The heaviest commands, and those that end things: their time, and how long they hold the loop.

A hold is the CPU time of one callback of the event loop while the bot is at an interaction. It
includes the simulated Discord's answer to a request, and leaves out the player's own typing.
"""

import asyncio
import gc
import time
from asyncio import Handle
from collections import defaultdict
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.dispatch.logs import INTERACTIONS
from bot.practice.table import PracticeTable
from rules.state.ruleset import GAMES
from tests.benchmarks.interactions import TIMES, TimedBot, at_the_caps, usual
from tests.benchmarks.report import row, table

HEAVY_DICE = [
    "gm: /roll 10000d1000000",
    "gm: /roll 100x 100d100kh50",
    "gm: /roll 10000d6e6ro1kh5000 show:sealed",
    "gm: /reveal",
    "gm: /odds 100d100",
]
SUCCESSES = """
    ana: /astro sheet text:stealth 15
    dice: 5
    ana: /astro check skill:stealth
"""
OWN = {"freeform": HEAVY_DICE, "astro-inferno": ["ana: /astro end attempt:We run"]}
STEPS = [
    *("gm: /conflict show", "gm: /log", "gm: /luck", "gm: /recap", "gm: /waiting"),
    *("gm: /character list", "gm: /campaign show", "gm: suggest /set who:", "gm: /undo"),
    *("gm: /help", "gm: /deck draw\ngm: [Tarot]"),
    "gm: /campaign export",
    "gm in Elsewhere#hall: /campaign import file:*.json",
    "gm: /conflict close\ngm: [Close]",
    "gm: /scene next",
    "gm: /scene act\ngm: [New Act]",
    "ana: /privacy\nana: [Erase]\nana: [Erase for good]",
    "gm in #side: /campaign create name:Second game:freeform",
    "gm in #side: /campaign archive\ngm in #side: [Archive]",
    "gm: /campaign delete\ngm: [Delete]",
]


@contextmanager
def watching(holds):
    run, player = Handle._run, asyncio.current_task()

    def timed(handle):
        ours = any(not task.done() for task in INTERACTIONS)
        ours &= getattr(handle._callback, "__self__", None) is not player
        began = time.thread_time()
        run(handle)
        if ours:
            holds.append((time.thread_time() - began) * 1000)

    with patch.object(Handle, "_run", timed):
        yield


async def measure(practice, step):
    """Its slowest interaction, and its longest hold."""
    TIMES.clear()
    with watching(holds := []):
        await practice.play(step)
    return max(ms for each in TIMES.values() for ms in each), max(holds)


async def time_steps(games):
    worst = defaultdict(lambda: defaultdict(lambda: (0, 0)))
    for game, arrange in product(games, (usual, at_the_caps)):
        with TemporaryDirectory() as folder:
            file = Path(folder, "undercup.db")
            async with PracticeTable.open(str(file), bot_type=TimedBot) as practice:
                await arrange(practice, game, file)
                if game == "astro-inferno":
                    await practice.play(SUCCESSES)
                gc.collect()
                gc.disable()  # Most of the garbage is the simulator's.
                for step in OWN.get(game, []) + STEPS:
                    found = await measure(practice, step)
                    worst[step][arrange] = (*map(max, worst[step][arrange], found),)
                gc.enable()
    return worst


def main(games=GAMES):
    table("In its worst game, ms", "Usual", "Its longest hold", "At the caps", "Its longest hold")
    for step, sizes in asyncio.run(time_steps(games)).items():
        command = step[step.index("/") :].partition("\n")[0]
        row(f"`{command}`", *sizes[usual], *sizes[at_the_caps])
