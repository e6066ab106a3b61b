"""/conflict"""

from typing import Annotated

from discord import Interaction, app_commands

from bot.cards import conflicts as cards
from bot.cogs.base import GroupCog
from bot.cogs.decorators import acting, narrated
from bot.cogs.options import Combatant, Controlled, Count, GameName, Name, Secret, names
from bot.cogs.transformers import Suggested
from rules.engine.play import Play
from rules.moves import campaigns, conflicts, foes, turns


def _addable(play: Play, _: object) -> list[str]:
    absent = [who for who in play.table.party() if play.table.seated_in(who) is None]
    return names(foes.roster(play) + absent) if play.is_gm else []


Addable = Annotated[str, Suggested(_addable)]
Why = Annotated[str, Suggested(lambda *_: ["defeated", "surrendered", "fled", "fainted", "left"])]


@app_commands.guild_only()
class ConflictCog(GroupCog, group_name="conflict"):
    """This channel's conflict."""

    @app_commands.command()
    @narrated
    async def start(
        self, interaction: Interaction, name: Name | None = None, game: GameName | None = None
    ) -> None:
        """Open a conflict here, with a pinned board.

        Args:
            name: What to call it
            game: Only needed the first time; type its name, or Freeform for one that is not listed
        """
        await self.dispatcher.play(interaction, campaigns.start_conflict, name, game)

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See the whole board, with its buttons."""
        await self.dispatcher.view(interaction, cards.show)
        await self.dispatcher.check_board(interaction)

    @app_commands.command()
    @acting
    async def join(self, interaction: Interaction) -> None:
        """Join the conflict. Any action joins it too."""
        await self.dispatcher.play(interaction, conflicts.join)

    @app_commands.command()
    @narrated
    async def add(
        self,
        interaction: Interaction,
        who: Addable,
        count: Count = 1,
        secret: Secret | None = None,
        ally: bool | None = None,
    ) -> None:
        """GM: bring in a prepared foe, or a player character.

        Args:
            who: From the roster or the party; several with commas between
            count: How many copies
            secret: Hide their numbers, or the foe itself
            ally: On the party's side
        """
        await self.dispatcher.play(interaction, foes.add, who, count, secret, ally)

    @app_commands.command()
    @narrated
    async def remove(
        self, interaction: Interaction, who: Controlled, why: Why | None = None
    ) -> None:
        """Take someone out of the conflict.

        Args:
            who: Which combatant
            why: Such as fled, surrendered or fainted
        """
        await self.dispatcher.play(interaction, conflicts.remove, who, why)

    @app_commands.command()
    async def away(self, interaction: Interaction, who: Controlled | None = None) -> None:
        """Skip an absent player's turns. Run it again when they are back.

        Args:
            who: Which combatant; yours if left out
        """
        await self.dispatcher.play(interaction, turns.toggle_away, who)

    @app_commands.command(name="next")
    @narrated
    async def next_(self, interaction: Interaction, who: Combatant | None = None) -> None:
        """End the turn or, in a game without turns, the round.

        Args:
            who: Who goes next
        """
        await self.dispatcher.play(interaction, turns.next_turn, who)

    @app_commands.command()
    @narrated
    async def close(self, interaction: Interaction) -> None:
        """GM: end the conflict, and reveal any Fate roll."""
        await self.dispatcher.play(interaction, conflicts.close)
