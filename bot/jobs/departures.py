"""Erasing the data of a server that removed the bot, once its time of grace is up."""

from collections.abc import Callable

from bot.store import deletion
from bot.store.schema import erasures
from bot.store.store import Store


class Departures:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store = store
        self._clock = clock
        self._roll_called = False

    async def call_roll(self, present: list[int]) -> None:
        # A server in an outage is still listed, so only a removal starts the 30 days.
        served = self._store.shards.serve(erasures.c.guild)
        await self._store.write(deletion.call_roll, present, served, self._clock())
        self._roll_called = True

    async def stays(self, guild: int) -> None:
        await self._store.write(deletion.schedule, guild, deletion.WHOLE_SERVER, deletion.NEVER)

    async def leaves(self, guild: int) -> None:
        due = self._clock() + deletion.GRACE
        await self._store.write(deletion.schedule, guild, deletion.WHOLE_SERVER, due)

    async def erase_due(self) -> None:
        # Until then, a server that added the bot back while it was down still looks gone.
        if self._roll_called:
            await deletion.erase_due(self._store, self._clock())
