"""/roll, /reveal and /verify"""

from typing import Annotated

from discord import Interaction, app_commands

from bot.cards.seals import line_card
from bot.cogs.base import TableCog
from bot.cogs.decorators import acting, anywhere
from bot.cogs.dice_options import Notation
from bot.cogs.transformers import CHOICE_LIMIT, Chosen, Suggested
from bot.dispatch.interactions import actor_of
from rules.engine.play import Play
from rules.moves import hidden_rolls, rolls, sealing
from rules.state.secrets import Show
from rules.systems.stored import Stored
from rules.text import shorten


def _revealable(play: Play, _: object) -> list[str]:
    """Each starts with what picks it out: its number or, for a player's blind roll, its seal."""
    names = []
    for secret in hidden_rolls.revealable(play):
        own = secret.roller == play.actor.user
        name = f"Seal {secret.number}" if own else f"Seal {secret.seal[:8]} (blind)"
        names.append(shorten(f"{name}: {Stored.read(secret.label).roll}", CHOICE_LIMIT))
    return names


Audience = Annotated[Show, Chosen(Show)]
Revealable = Annotated[str, Suggested(_revealable)]


class RollCog(TableCog):
    @app_commands.command()
    @anywhere
    @acting
    async def roll(
        self, interaction: Interaction, dice: Notation, show: Audience | None = None
    ) -> None:
        """Roll dice, typed as you would for any other dice bot.

        Args:
            dice: Such as d20+5 stealth, 4d6k3, 8d10>=7, or a macro
            show: Who sees it: everyone, me, gm (the GM and me), blind (only the GM), sealed (none)
        """
        await self.dispatcher.play(interaction, rolls.roll, dice, show or Show.EVERYONE)

    @app_commands.command()
    @anywhere
    async def reveal(self, interaction: Interaction, seal: Revealable | None = None) -> None:
        """Turn over a hidden roll, for all to see.

        Args:
            seal: Which roll, by its seal's number; the newest if left out
        """
        await self.dispatcher.play(interaction, hidden_rolls.reveal_named, seal)

    @app_commands.command()
    @anywhere
    async def verify(self, interaction: Interaction, line: str) -> None:
        """Check a revealed roll against its seal.

        Args:
            line: The sealed line, from undercup-seal-1 to its end; its seal may follow
        """
        secret = await self.dispatcher.consult(
            actor_of(interaction), lambda p: sealing.revealed(p, line)
        )
        if secret is None:
            await self.dispatcher.view(interaction, sealing.verify, line)
        else:
            await self.dispatcher.show(interaction, line_card(secret))
