"""/waiting"""

from dataclasses import replace

from discord import Interaction, app_commands

from bot.cards.card import Card
from bot.cards.waits import PLACES, waiting_elsewhere, waiting_here
from bot.cogs.base import TableCog
from bot.delivery.reply import Reply
from bot.delivery.visibility import seen_among
from bot.dispatch.interactions import actor_of
from bot.store.waiting import busy_tables
from rules.errors import RuleError
from rules.message import _
from rules.moves import waits


class WaitingCog(TableCog):
    async def cog_load(self) -> None:
        self.dispatcher.handle(PLACES, self._turn_page)

    @app_commands.command()
    @app_commands.guild_only()
    async def waiting(self, interaction: Interaction) -> None:
        """See what awaits you, here and in this server's other channels and threads."""
        cards = await self._elsewhere(interaction, 0)
        here = await self.dispatcher.consult(actor_of(interaction), waiting_here)
        await self.dispatcher.show(interaction, *cards, replace(here, private=True))
        await self.dispatcher.sender.hand_over(Reply.of(interaction))

    async def _turn_page(self, interaction: Interaction, start: int) -> None:
        if cards := await self._elsewhere(interaction, start):
            await self.dispatcher.show(interaction, *cards, in_place=True)
        else:
            raise RuleError(_("Nothing is waiting in other channels."))

    async def _elsewhere(self, interaction: Interaction, start: int) -> list[Card]:
        actor = actor_of(interaction)
        tables = [
            table
            for table in await self.dispatcher.store.read(busy_tables, actor.guild)
            if table.channel != actor.channel and waits.has_a_part(table, actor)
        ]
        visible = await seen_among(interaction, {table.channel for table in tables})
        seen = [table for table in tables if table.channel in visible]
        return [replace(card, private=True) for card in waiting_elsewhere(seen, actor, start)]
