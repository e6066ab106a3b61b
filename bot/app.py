"""The bot, with its parts wired together."""

import time
from collections.abc import Callable
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot import cards, cogs, games
from bot.cogs.base import TableCog
from bot.delivery.sender import Sender
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.interactions import bot_is_absent
from bot.dispatch.monitor import Monitor
from bot.jobs.command_sync import CommandSync
from bot.jobs.departures import Departures
from bot.jobs.known_ids import KnownIds
from bot.jobs.privacy import finish_erasures
from bot.jobs.reminders import send_reminders
from bot.jobs.scheduler import Scheduler
from bot.locales.commands import CommandTranslator
from bot.settings import Settings
from bot.store.shards import Shards
from bot.store.store import Store
from rules.dice.source import Dice
from rules.errors import RuleError
from rules.state.actor import BOT_ABSENT

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
    read_message_history=True,
)
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_UNHEARD = ("socket_event_type", "app_command_completion")


def all_cogs() -> list[type[TableCog]]:
    """Every cog. Card modules are loaded too, as they register themselves."""
    modules = [
        import_module(module.name)
        for package in (cards, cogs, games)
        for module in walk_packages(package.__path__, f"{package.__name__}.")
    ]
    return [
        found
        for module in modules
        for name, found in vars(module).items()
        if name.endswith("Cog") and found.__module__ == module.__name__ != TableCog.__module__
    ]


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def user_install_link(application: int) -> str:
    """For dice in DMs, and on servers that do not have the bot."""
    link = discord.utils.oauth_url(application, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def _runs_a_servers_command(interaction: discord.Interaction) -> bool:
    """Discord offers none through a user install, unless its list of commands is out of date."""
    command = interaction.command
    if command is None or interaction.type is discord.InteractionType.autocomplete:
        return False
    installs = (getattr(command, "root_parent", None) or command).allowed_installs
    return not (installs and installs.user)


class Tree(app_commands.CommandTree["Undercup"]):
    async def interaction_check(self, interaction: discord.Interaction["Undercup"], /) -> bool:
        self.client.monitor.watch(interaction)
        if not await self.client.dispatcher.gate.admit(interaction):
            return False
        if bot_is_absent(interaction) and _runs_a_servers_command(interaction):
            await self.client.dispatcher.fail(interaction, RuleError(BOT_ABSENT))
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction["Undercup"], error: app_commands.AppCommandError, /
    ) -> None:
        await self.client.dispatcher.fail(interaction, error.__cause__ or error)


class Undercup(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        *,
        make_dice: Callable[[bytes], Dice] = Dice,
        clock: Callable[[], float] = time.time,
        connector: aiohttp.BaseConnector | None = None,
        translator: CommandTranslator | None = None,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            connector=connector,
            # Left unsaid, a command takes the application's own, user install included.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        self.shard_ids = settings.shard_ids
        if settings.shard_count:
            self.shard_count = settings.shard_count
        self.settings = settings
        self.clock = clock
        self._translator = translator
        self.store = Store(settings.database_url, Shards(self.shard_ids, self.shard_count))
        self.monitor = Monitor(self, self.store)
        self.known_ids = KnownIds(self, self.store)
        self._command_sync = CommandSync(self.tree, self.store, self.known_ids)
        sender = Sender(self, self.store, lambda: self.clock())
        self.dispatcher = Dispatcher(self.store, sender, make_dice, lambda: self.clock())
        self._departures = Departures(self.store, lambda: self.clock())
        self.scheduler = Scheduler(
            sender.sweep,
            self.dispatcher.tidy,
            lambda: finish_erasures(self.store, self.clock()),
            self._departures.erase_due,
            lambda: send_reminders(self.store, sender, self.clock()),
            *([] if self.store.shards.has_first else [self.known_ids.load]),
        )

    async def setup_hook(self) -> None:
        await self.store.migrate()
        for cog_type in all_cogs():
            await self.add_cog(cog := cog_type(self.dispatcher))
            for menu in cog.menus():
                self.tree.add_command(menu)
        await self.known_ids.load()
        if self.store.shards.has_first:
            await self._command_sync.start(self._translator)
        self.scheduler.loop.start()

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """A command goes to the tree, so it is spared three events and a task that nobody needs."""
        if event not in _UNHEARD and (event != "interaction" or args[0].type in _PRESSES):
            super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.monitor.watch(interaction)
        try:
            if await self.dispatcher.gate.admit(interaction):
                await self.dispatcher.press(interaction)
        except Exception as error:
            await self.dispatcher.fail(interaction, error)

    async def on_ready(self) -> None:
        await self._departures.call_roll([guild.id for guild in self.guilds])

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._departures.stays(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.is_ready():
            await self._departures.stays(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._departures.leaves(guild.id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.dispatcher.sender.wake(thread.id)

    async def close(self) -> None:
        self._command_sync.stop()
        self.scheduler.loop.cancel()
        await self.dispatcher.drain()
        self.monitor.close()
        await super().close()
        await self.store.close()
