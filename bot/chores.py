"""Work that is done at start-up and every 30 seconds."""

import logging
from collections.abc import Awaitable, Callable

from discord.ext import tasks

log = logging.getLogger(__name__)


class Chores:
    def __init__(self) -> None:
        self._chores: list[Callable[[], Awaitable[object]]] = []

    def add(self, chore: Callable[[], Awaitable[object]]) -> None:
        self._chores.append(chore)

    async def run_once(self) -> None:
        for chore in self._chores:
            try:
                await chore()
            except Exception:
                log.exception("A chore failed, and will be tried again")

    @tasks.loop(seconds=30)
    async def loop(self) -> None:
        await self.run_once()
