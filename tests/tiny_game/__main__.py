"""Runs the play on standard input, with Grit where a real game's files would put it."""

import asyncio
import sys

from bot.app import Undercup
from bot.practice.table import PracticeTable
from rules.state.ruleset import register
from tests.tiny_game import cards, cog, game  # noqa: F401

register(game.Grit())


class WithGrit(Undercup):
    async def setup_hook(self):
        await self.add_cog(cog.GritCog(self.dispatcher))
        await super().setup_hook()


async def main():
    async with PracticeTable.open(bot_type=WithGrit) as table:
        print(await table.play(sys.stdin.read()))


asyncio.run(main())
