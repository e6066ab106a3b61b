"""The heaviest commands, and those that end things: how long they keep other tables waiting.

python -m tests.benchmarks.holds --postgres URL 5e pf2
"""

import argparse
import asyncio
import gc
from collections import defaultdict
from contextlib import contextmanager
from itertools import product

from bot.cli.run import _calm_the_collector
from rules.state.ruleset import GAMES
from tests.benchmarks.interactions import at_the_caps, timed_table, usual
from tests.benchmarks.report import row, table
from tests.benchmarks.stalls import Stalls, stalls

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
D20 = [
    "gm: /track save who:Imp, ana, bo ability:{save} dc:12 damage:8d6",
    "ana: /track attack with:axe target:Imp",
    "gm: /track init",
    "gm: /conflict next",
]
OWN = {
    "freeform": HEAVY_DICE,
    "astro-inferno": ["ana: /astro end attempt:We run"],
    "5e": [step.format(save="dex") for step in D20],
    "pf2": [step.format(save="ref") for step in D20],
}
BURST = "200 moves at once"
STEPS = [
    *("gm: /conflict show", "gm: /log", "gm: /luck", "gm: /recap", "gm: /waiting"),
    *("gm: /character list", "gm: /campaign show", "gm: suggest /set who:", "gm: /undo"),
    *("gm: /help", "gm: /deck draw\ngm: [Tarot]"),
    "gm: /campaign export",
    "gm in Elsewhere#hall: /campaign import file:*.json",
    BURST,
    "gm: /conflict close\ngm: [Close]",
    "gm: /scene next",
    "gm: /scene act\ngm: [New Act]",
    "ana: /privacy\nana: [Erase]\nana: [Erase for good]",
    "gm in #side: /campaign create name:Second game:freeform",
    "gm in #side: /campaign archive\ngm in #side: [Archive]",
    "gm: /campaign delete\ngm: [Delete]",
]


@contextmanager
def as_in_service():
    """The collector runs as it does in `undercup run`."""
    thresholds = gc.get_threshold()
    _calm_the_collector()
    try:
        yield
    finally:
        gc.unfreeze()
        gc.set_threshold(*thresholds)


async def play(practice, step):
    if step == BURST:
        moves = [f"{who}: /counter set name:Gold value:+1" for who in ("ana", "bo")]
        await practice.together(*moves * 100)
    else:
        await practice.play(step)


async def time_steps(games, postgres):
    worst = defaultdict(lambda: defaultdict(Stalls))
    for game, arrange in product(games, (usual, at_the_caps)):
        async with timed_table(postgres) as (practice, _):
            await arrange(practice, game)
            if game == "astro-inferno":
                await practice.play(SUCCESSES)
            with as_in_service():
                for step in OWN.get(game, []) + STEPS:
                    found = await stalls(practice, play(practice, step))
                    sizes = worst[step if step == BURST else command_in(step)]
                    sizes[arrange] = found.worst(sizes[arrange])
    return worst


def command_in(step):
    return "`{}`".format(step[step.index("/") :].partition("\n")[0])


def main(games=(), postgres=None):
    table("In its worst game, ms", "Usual", "Writer", "Hold", "At the caps", "Writer", "Hold")
    for name, sizes in asyncio.run(time_steps(games or GAMES, postgres)).items():
        row(name, *sizes[usual], *sizes[at_the_caps])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("games", nargs="*")
    parser.add_argument("--postgres", metavar="URL", help="a server to use in place of SQLite")
    main(**vars(parser.parse_args()))
