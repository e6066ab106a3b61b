"""Work that is done at start-up and every 30 seconds."""

import logging
from collections.abc import Awaitable, Callable

from discord.ext import tasks

log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, *jobs: Callable[[], Awaitable[object]]) -> None:
        self._jobs = jobs

    async def run_once(self) -> None:
        for job in self._jobs:
            try:
                await job()
            except Exception:
                log.exception("A job failed, and will be tried again")

    @tasks.loop(seconds=30)
    async def loop(self) -> None:
        await self.run_once()
