"""/note"""

from typing import Annotated

from discord import Interaction, app_commands

from bot.cards.notes import note_form, panel
from bot.cogs.base import GroupCog
from bot.cogs.options import Name, Story
from bot.cogs.transformers import Completed
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.interactions import actor_of
from rules.moves import assets, notes


class Deletable(Completed):
    async def suggest(
        self, dispatcher: Dispatcher, interaction: Interaction, typed: str
    ) -> list[str]:
        return await dispatcher.consult(
            actor_of(interaction),
            lambda play: [
                notes.caption(note)
                for note in notes.readable(play, typed)
                if assets.may_change(play, note)
            ],
        )


@app_commands.guild_only()
class NoteCog(GroupCog, group_name="note"):
    """The table's notes, and the GMs' own."""

    @app_commands.command()
    async def add(
        self, interaction: Interaction, text: Story | None = None, secret: bool = False
    ) -> None:
        """Keep a note. With no text, opens a form.

        Args:
            text: What to remember
            secret: Only GMs see it
        """
        if text:
            await self.dispatcher.play(interaction, notes.add, text, secret)
        else:
            await self.dispatcher.view(interaction, note_form.function, secret)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction, search: Name | None = None) -> None:
        """Read the notes, newest first.

        Args:
            search: Only those with these words
        """
        await self.dispatcher.call(interaction, panel(0, search or ""))

    @app_commands.command()
    async def delete(self, interaction: Interaction, text: Annotated[str, Deletable()]) -> None:
        """Delete a note of yours. A GM can delete any.

        Args:
            text: Some of its words
        """
        await self.dispatcher.play(interaction, notes.delete, text)
