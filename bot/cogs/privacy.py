"""/privacy, and erasing the data of a server that removed the bot."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards import privacy
from bot.cogs.base import TableCog
from bot.cogs.decorators import anywhere
from bot.jobs.privacy import CutShortError, Eraser
from bot.store import deletion, people
from bot.store.schema import erasures


class PrivacyCog(TableCog):
    _roll_called = False

    async def cog_load(self) -> None:
        self._eraser = Eraser(self.dispatcher.store)
        self.dispatcher.errands[privacy.ASK.encode()] = self._ask
        self.dispatcher.errands[privacy.ERASE.encode()] = self._erase
        self.dispatcher.scheduler.add(self._erase_due)

    @app_commands.command(name="privacy")
    @anywhere
    async def show(self, interaction: Interaction) -> None:
        """See what is stored about you, or erase it."""
        held = await self.dispatcher.store.read(people.holdings, interaction.user.id)
        await self.dispatcher.show(interaction, privacy.holdings_card(held))

    async def _ask(self, interaction: Interaction) -> None:
        await self.dispatcher.show(interaction, privacy.WARNING, in_place=True)

    async def _erase(self, interaction: Interaction) -> None:
        try:
            card = privacy.erased_card(
                await self._eraser.erase(interaction.user.id, self.dispatcher.clock())
            )
        except CutShortError:
            card = privacy.INTERRUPTED
        await self.dispatcher.show(interaction, card, in_place=True)
        await self.dispatcher.courier.sweep()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # A server in an outage is still listed, so only a removal starts the 30 days.
        store, present = (
            self.dispatcher.store,
            [guild.id for guild in self.dispatcher.courier.client.guilds],
        )
        served = store.shards.serve(erasures.c.guild)
        await store.write(deletion.call_roll, present, served, self.dispatcher.clock())
        self._roll_called = True

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._erase_at(guild, deletion.NEVER)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.dispatcher.courier.client.is_ready():
            await self._erase_at(guild, deletion.NEVER)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._erase_at(guild, self.dispatcher.clock() + deletion.GRACE)

    async def _erase_due(self) -> None:
        await self._eraser.catch_up(self.dispatcher.clock())
        # Until then, a server that added the bot back while it was down still looks gone.
        if self._roll_called:
            await deletion.erase_due(self.dispatcher.store, self.dispatcher.clock())

    async def _erase_at(self, guild: discord.Guild, due: float) -> None:
        await self.dispatcher.store.write(deletion.schedule, guild.id, deletion.WHOLE_SERVER, due)
