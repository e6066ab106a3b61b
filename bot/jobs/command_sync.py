"""Sending Discord the commands when they have changed. The bot plays on whatever it says."""

import asyncio
from contextlib import suppress
from hashlib import sha256
from typing import Any

import orjson
from discord import app_commands

from bot.jobs.known_ids import KnownIds
from bot.jobs.retrying import keep_trying
from bot.locales.commands import CommandTranslator
from bot.store.schema import SYNCED_COMMANDS
from bot.store.store import Store

START_WAITS = 5
"""Seconds. discord.py sleeps through a rate limit, and this one can last for a day."""
_MEANWHILE = "Could not update the commands. Those that Discord has go on working"


class CommandSync:
    def __init__(self, tree: app_commands.CommandTree, store: Store, known: KnownIds) -> None:
        self._tree = tree
        self._store = store
        self._known = known
        self._task: asyncio.Task[None] | None = None

    async def start(self, translator: CommandTranslator | None) -> None:
        await self._tree.set_translator(translator)
        sent = [
            self._tree.client.application_id,
            self._commands(),
            translator and translator.digest,
        ]
        digest = sha256(orjson.dumps(sent)).hexdigest()
        if await self._store.memo(SYNCED_COMMANDS) != digest or not self._known.commands:
            tried = asyncio.Event()
            trying = keep_trying(lambda: self._sync(digest, translator, tried), _MEANWHILE)
            self._task = asyncio.create_task(trying)
            with suppress(TimeoutError):
                await asyncio.wait_for(tried.wait(), START_WAITS)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _commands(self) -> list[dict[str, Any]]:
        return [command.to_dict(self._tree) for command in self._tree.get_commands()]

    async def _sync(
        self, digest: str, translator: CommandTranslator | None, tried: asyncio.Event
    ) -> None:
        try:
            if translator:
                await translator.learn(self._commands())
            ids = {command.name: command.id for command in await self._tree.sync()}
            await self._known.keep_commands(
                {
                    command.qualified_name: ids[command.qualified_name.split()[0]]
                    for command in self._tree.walk_commands()
                    if isinstance(command, app_commands.Command)
                }
            )
            await self._store.set_memo(SYNCED_COMMANDS, digest)
        finally:
            if translator:
                await translator.unload()
            tried.set()
