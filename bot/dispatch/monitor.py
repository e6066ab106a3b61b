"""How the bot is doing: a log line for each interaction, and the health and metrics pages."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

import discord

from bot.dispatch.logs import INTERACTIONS, InteractionLog
from bot.store.store import Store

log = logging.getLogger(__name__)

_KINDS = {
    discord.InteractionType.application_command: "command",
    discord.InteractionType.component: "press",
    discord.InteractionType.modal_submit: "form",
    discord.InteractionType.autocomplete: "autocomplete",
}


class Monitor:
    def __init__(self, client: discord.AutoShardedClient, store: Store) -> None:
        self._client = client
        self._store = store
        self._log = InteractionLog(log)
        self._observe: Callable[[str, float], None] | None = None

    def watch(self, interaction: discord.Interaction) -> None:
        """Call from the task that handles it. Options are never logged: they can hold secrets."""
        task, kind, began = asyncio.current_task(), _KINDS[interaction.type], time.perf_counter()
        assert task is not None
        INTERACTIONS[task] = interaction.id

        def finished(_: object) -> None:
            del INTERACTIONS[task]
            seconds = time.perf_counter() - began
            if self._observe:
                self._observe(kind, seconds)
            if kind != "autocomplete" and log.isEnabledFor(logging.INFO):
                command = interaction.command
                what = f"/{command.qualified_name}" if command else f"A {kind}"
                line = f"{what} in server {interaction.guild_id} took {seconds * 1000:.0f} ms"
                self._log.add(interaction.id, line)

        task.add_done_callback(finished)

    def close(self) -> None:
        self._log.flush()

    def serving(self, host: str, port: int) -> AbstractAsyncContextManager[None]:
        from bot.dispatch.health import Health  # A web server and Prometheus take 3 MB.

        health = Health(self._client, self._store, _KINDS.values())
        self._observe = health.observe
        return health.serving(host, port)
