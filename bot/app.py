"""The bot, with its parts wired together."""

import time
from collections.abc import Callable
from hashlib import sha256

import discord
import orjson
from discord import app_commands
from discord.ext import commands

from bot.chores import Chores
from bot.cogs import all_cogs
from bot.delivery.courier import Courier
from bot.host import Host
from bot.monitor import Monitor
from bot.settings import Settings
from bot.store.schema import SYNCED_COMMANDS
from bot.store.shards import Shards
from bot.store.store import Store
from rules.dice.source import Dice

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


class Tree(app_commands.CommandTree["Undercup"]):
    async def interaction_check(self, interaction: discord.Interaction["Undercup"], /) -> bool:
        self.client.monitor.watch(interaction)
        return await self.client.host.gate.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction["Undercup"], error: app_commands.AppCommandError, /
    ) -> None:
        await self.client.host.fail(interaction, error.__cause__ or error)


class Undercup(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        *,
        make_dice: Callable[[bytes], Dice] = Dice,
        clock: Callable[[], float] = time.time,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.shard_ids = settings.shard_ids
        if settings.shard_count:
            self.shard_count = settings.shard_count
        self.settings = settings
        self.clock = clock
        self.store = Store(settings.database_url, Shards(self.shard_ids, self.shard_count))
        self.monitor = Monitor(self, self.store)
        self.chores = Chores()
        courier = Courier(self, self.store, lambda: self.clock())
        self.chores.add(courier.sweep)
        self.host = Host(self.store, courier, self.chores, make_dice, lambda: self.clock())

    async def setup_hook(self) -> None:
        await self.store.migrate()
        for cog in all_cogs():
            await self.add_cog(cog(self.host))
        if self.store.shards.has_first:
            await self._sync_if_changed()
        self.chores.loop.start()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            self.monitor.watch(interaction)
            try:
                if await self.host.gate.admit(interaction):
                    await self.host.press(interaction)
            except Exception as error:
                await self.host.fail(interaction, error)

    async def close(self) -> None:
        self.chores.loop.cancel()
        await self.host.drain()
        await super().close()
        await self.store.close()

    async def _sync_if_changed(self) -> None:
        tree = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = sha256(orjson.dumps([self.application_id, tree])).hexdigest()
        if await self.store.memo(SYNCED_COMMANDS) != digest:
            await self.tree.sync()
            await self.store.set_memo(SYNCED_COMMANDS, digest)
