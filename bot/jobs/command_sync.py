"""Sending Discord the commands when they have changed. The bot plays on whatever it says."""

import asyncio
import logging
from contextlib import suppress
from hashlib import sha256

import orjson
from discord import app_commands

from bot.delivery.failures import FAILURES, Cause, cause_of
from bot.store.errors import StoreError
from bot.store.schema import SYNCED_COMMANDS
from bot.store.store import Store

log = logging.getLogger(__name__)

START_WAITS = 5
"""Seconds. discord.py sleeps through a rate limit, and this one can last for a day."""
RETRY_AFTER_OUTAGE, RETRY_AFTER_REFUSAL = 60, 3600


class CommandSync:
    def __init__(self, tree: app_commands.CommandTree, store: Store) -> None:
        self._tree = tree
        self._store = store
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        tree = self._tree
        commands = [command.to_dict(tree) for command in tree.get_commands()]
        digest = sha256(orjson.dumps([tree.client.application_id, commands])).hexdigest()
        if await self._store.memo(SYNCED_COMMANDS) != digest:
            tried = asyncio.Event()
            self._task = asyncio.create_task(self._keep_trying(digest, tried))
            with suppress(TimeoutError):
                await asyncio.wait_for(tried.wait(), START_WAITS)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _keep_trying(self, digest: str, tried: asyncio.Event) -> None:
        while True:
            try:
                await self._tree.sync()
                await self._store.set_memo(SYNCED_COMMANDS, digest)
                return
            except (*FAILURES, StoreError) as error:
                passing = cause_of(error) is Cause.OUTAGE
                wait = RETRY_AFTER_OUTAGE if passing else RETRY_AFTER_REFUSAL
                log.error(
                    "Could not update the commands. Those that Discord has go on working, "
                    "and the next try is in %d s: %s",
                    wait,
                    error,
                )
            finally:
                tried.set()
            await asyncio.sleep(wait)
