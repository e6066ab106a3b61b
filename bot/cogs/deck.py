"""/deck"""

from typing import Annotated

from discord import Interaction, app_commands

from bot.cards.decks import deck_form, hand
from bot.cogs.base import GroupCog
from bot.cogs.decorators import narrated
from bot.cogs.options import Name
from bot.cogs.transformers import Chosen, Completed, Suggested
from bot.dispatch.dispatcher import Dispatcher
from rules.engine.play import Play
from rules.moves import assets, decks
from rules.moves.decks import Seen
from rules.state.deck import HAND_LIMIT, Deck
from rules.state.packs import Pack
from rules.text import suggestions


def _held(play: Play, _: object) -> list[str]:
    held = list(decks.hand(play, assets.every(play, Deck)))
    return [decks.caption(one, held) for one in held]


class _Packs(Completed):
    async def suggest(
        self, dispatcher: Dispatcher, interaction: Interaction, typed: str
    ) -> list[str]:
        return suggestions(typed, (pack.value for pack in Pack)) or [typed]


Named = Annotated[str, Suggested(lambda play, _: assets.ids(play, Deck))]
InHand = Annotated[str, Suggested(_held)]
Cards = Annotated[str, _Packs()]


@app_commands.guild_only()
class DeckCog(GroupCog, group_name="deck"):
    """Decks of cards, with private hands and a shuffle that can be proved."""

    @app_commands.command()
    async def new(
        self, interaction: Interaction, name: Name | None = None, cards: Cards | None = None
    ) -> None:
        """Shuffle a new deck. With no options, a form takes a pasted list.

        Args:
            name: What to call it
            cards: standard (if left out), jokers, tarot, or your own: Sun, Moon, Skull x3
        """
        if name or cards:
            await self.dispatcher.play(interaction, decks.new, name or "", cards or "")
        else:
            await self.dispatcher.call(interaction, deck_form())

    @app_commands.command()
    @narrated
    async def draw(
        self,
        interaction: Interaction,
        count: app_commands.Range[int, 1, HAND_LIMIT] = 1,
        show: Annotated[Seen, Chosen(Seen)] | None = None,
        name: Named | None = None,
    ) -> None:
        """Draw into your hand, or face up.

        Args:
            count: How many cards
            show: Who sees them: me (if left out), everyone (face up), or gm (the GM and me)
            name: Which deck, if there are several
        """
        await self.dispatcher.play(interaction, decks.draw, name or "", count, show or Seen.ME)

    @app_commands.command()
    async def hand(self, interaction: Interaction) -> None:
        """See your cards and the decks, and play a card with a tap."""
        await self.dispatcher.call(interaction, hand())

    @app_commands.command()
    @narrated
    async def play(self, interaction: Interaction, card: InHand | None = None) -> None:
        """Play a card from your hand, face up.

        Args:
            card: Such as queen of hearts or QH; pick from your hand if left out
        """
        if card:
            await self.dispatcher.play(interaction, decks.play_named, card)
        else:
            await self.dispatcher.call(interaction, hand())

    @app_commands.command()
    async def shuffle(self, interaction: Interaction, name: Named | None = None) -> None:
        """Gather every card, hands too, and shuffle. The old order is revealed.

        Args:
            name: Which deck, if there are several
        """
        await self.dispatcher.play(interaction, decks.shuffle, name or "")

    @app_commands.command()
    async def end(self, interaction: Interaction, name: Named | None = None) -> None:
        """Put a deck away for good, and reveal its order.

        Args:
            name: Which deck, if there are several
        """
        await self.dispatcher.play(interaction, decks.end, name or "")
