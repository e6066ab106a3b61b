"""/privacy"""

from discord import Interaction, app_commands

from bot.cards import privacy
from bot.cogs.base import TableCog
from bot.cogs.decorators import anywhere
from bot.jobs.privacy import CutShortError, erase_person
from bot.store import people


class PrivacyCog(TableCog):
    async def cog_load(self) -> None:
        self.dispatcher.handle(privacy.ASK, self._ask)
        self.dispatcher.handle(privacy.ERASE, self._erase)

    @app_commands.command(name="privacy")
    @anywhere
    async def show(self, interaction: Interaction) -> None:
        """See what is stored about you, or erase it."""
        held = await self.dispatcher.store.read(people.holdings, interaction.user.id)
        await self.dispatcher.show(interaction, privacy.holdings_card(held))

    async def _ask(self, interaction: Interaction) -> None:
        await self.dispatcher.show(interaction, privacy.WARNING, in_place=True)

    async def _erase(self, interaction: Interaction) -> None:
        store, now = self.dispatcher.store, self.dispatcher.clock()
        try:
            card = privacy.erased_card(await erase_person(store, interaction.user.id, now))
        except CutShortError:
            card = privacy.INTERRUPTED
        await self.dispatcher.show(interaction, card, in_place=True)
        await self.dispatcher.sender.sweep()
