"""/odds and /luck"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from discord import Interaction, User, app_commands

from bot.cards.odds import ODDS, luck_card, odds_card
from bot.cogs.base import TableCog
from bot.cogs.decorators import anywhere
from bot.cogs.dice_options import Notation
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.interactions import actor_of
from bot.store.journal import LUCK_ROLLS, public_dice
from rules.errors import RuleError
from rules.message import Person, _
from rules.moves.odds import ask
from rules.text import one_line

MAX_WAITING = 30
MAX_WAITING_EACH = 3


class OddsCog(TableCog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        # One thread, since each busy thread takes a share of the interpreter from every table.
        self._worker = ThreadPoolExecutor(1, "odds")
        self._waiting: list[int] = []
        dispatcher.handle(ODDS, self._answer)

    async def cog_unload(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    @app_commands.command()
    @anywhere
    async def odds(
        self,
        interaction: Interaction,
        dice: Notation,
        versus: Notation | None = None,
        share: bool = False,
    ) -> None:
        """See the exact odds of a roll, with a chart.

        Args:
            dice: Such as 4d6k3, or d20+5 >= 15 for the chance of a success
            versus: Another roll, or a number, to beat
            share: Show it to everyone here
        """
        await self._answer(interaction, [dice, versus] if versus else [dice], share)

    async def _answer(self, interaction: Interaction, typed: list[str], share: bool) -> None:
        actor = actor_of(interaction)
        question = await self.dispatcher.consult(actor, lambda play: ask(play, typed, share))
        user, waiting = interaction.user.id, self._waiting
        if len(waiting) >= MAX_WAITING or waiting.count(user) >= MAX_WAITING_EACH:
            raise RuleError(_("Other odds are still being worked out. Ask again in a few seconds."))
        waiting.append(user)
        try:
            loop = asyncio.get_running_loop()
            card = await loop.run_in_executor(self._worker, odds_card, question)
        finally:
            waiting.remove(user)
        await self.dispatcher.show(interaction, card)

    @app_commands.command()
    @anywhere
    async def luck(
        self, interaction: Interaction, who: User | None = None, share: bool = False
    ) -> None:
        """See how your open rolls compare with fair dice.

        Args:
            who: Someone else, for their rolls in this channel
            share: Show it to everyone here, for this channel's rolls
        """
        player, guild = who or interaction.user, interaction.guild_id
        # Rolls in other channels may be closed to anyone else who reads the card.
        everywhere = guild is not None and player.id == interaction.user.id and not share
        channel = None if everywhere else interaction.channel_id
        tallies, rolls = await self.dispatcher.store.read(public_dice, player.id, guild, channel)
        person = Person(player.id, one_line(player.display_name))
        card = luck_card(person, tallies, everywhere, LUCK_ROLLS if rolls == LUCK_ROLLS else None)
        await self.dispatcher.show(interaction, replace(card, private=not share))
