"""/waiting"""

from dataclasses import replace

from discord import Interaction, app_commands

from bot.cards.waits import waiting_elsewhere, waiting_here
from bot.cogs.base import TableCog
from bot.delivery.reply import Reply
from bot.delivery.visibility import seen_among
from bot.dispatch.interactions import actor_of
from bot.store.waiting import busy_tables
from rules.moves import waits


class WaitingCog(TableCog):
    @app_commands.command()
    @app_commands.guild_only()
    async def waiting(self, interaction: Interaction) -> None:
        """See what awaits you, here and in this server's other channels and threads."""
        actor = actor_of(interaction)
        tables = [
            table
            for table in await self.dispatcher.store.read(busy_tables, actor.guild)
            if table.channel != actor.channel and waits.has_a_part(table, actor)
        ]
        visible = await seen_among(interaction, {table.channel for table in tables})
        seen = [table for table in tables if table.channel in visible]
        cards = [
            *waiting_elsewhere(seen, actor),
            await self.dispatcher.consult(actor, waiting_here),
        ]
        await self.dispatcher.show(interaction, *(replace(card, private=True) for card in cards))
        await self.dispatcher.sender.hand_over(Reply.of(interaction))
