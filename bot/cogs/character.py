"""/character"""

import asyncio
from typing import Annotated

import discord
from discord import Interaction, app_commands

from bot.art import portraits as pictures
from bot.cards import sheets
from bot.cards.actions import Calls
from bot.cards.speech import PORTRAY, portrait_form
from bot.cogs.base import GroupCog
from bot.cogs.decorators import as_character
from bot.cogs.options import Anyone, Controlled, Name
from bot.cogs.speech import Voice
from bot.cogs.transformers import Suggested
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.interactions import Uploaded, actor_of
from rules.errors import RuleError
from rules.message import _
from rules.moves import characters, portraits
from rules.state.portrait import LINK_LIMIT

IMPORT: Calls[[discord.Attachment]] = Calls("sheet.import")
"""Handled by the games that can read a file."""

Own = Annotated[
    str,
    Suggested(lambda play, _: [c.name for c in play.table.party() if c.owner == play.actor.user]),
]


@app_commands.guild_only()
class CharacterCog(GroupCog, group_name="character"):
    """Your characters in this campaign."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._shrinking = asyncio.Semaphore(2)  # A large picture takes 100 MB while it is read.
        dispatcher.handle(PORTRAY, self._portray)

    @app_commands.command()
    async def create(self, interaction: Interaction, name: Name) -> None:
        """Make a character, and play them from now on.

        Args:
            name: What they are called
        """
        await self.dispatcher.play(interaction, characters.create, name)

    @app_commands.command(name="import")
    @as_character
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """5e and Pathfinder: read a character's numbers from a file.

        Args:
            file: A D&D Beyond PDF or JSON, the fillable 2014 sheet, or Pathbuilder's JSON
        """
        await self.dispatcher.call(interaction, IMPORT(file))

    @app_commands.command()
    async def show(self, interaction: Interaction, name: Anyone | None = None) -> None:
        """See a sheet.

        Args:
            name: Whose; yours if left out
        """
        await self.dispatcher.view(interaction, sheets.show, name)

    @app_commands.command()
    async def use(self, interaction: Interaction, name: Own) -> None:
        """Switch to another of your characters.

        Args:
            name: Which one
        """
        await self.dispatcher.play(interaction, characters.use, name)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """See the party and the roll of the fallen. A GM sees the roster too."""
        await self.dispatcher.view(interaction, sheets.roll_call.function)

    @app_commands.command()
    async def rename(self, interaction: Interaction, who: Controlled, name: Name) -> None:
        """Give a character a new name.

        Args:
            who: Which character
            name: Their new name
        """
        await self.dispatcher.play(interaction, characters.rename, who, name)

    @app_commands.command()
    async def portrait(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        link: app_commands.Range[str, 1, LINK_LIMIT] | None = None,
        who: Voice | None = None,
        remove: bool = False,
    ) -> None:
        """Set the picture that shows beside /say.

        Args:
            file: A PNG, JPEG, WebP or GIF image
            link: Or an image's https address
            who: Whose (a GM may type any name); yours if left out
            remove: Take the portrait away instead
        """
        if sum(map(bool, (file, link, remove))) > 1:
            raise RuleError(_("Give just one of the options “file”, “link” and “remove”."))
        if remove:
            await self.dispatcher.play(interaction, portraits.remove, who)
        elif file or link:
            await self._portray(interaction, who, file, link or "")
        else:
            await self.dispatcher.view(interaction, portrait_form.function, who or "")

    async def _portray(
        self,
        interaction: Interaction,
        who: str | None,
        file: Uploaded | None = None,
        link: str = "",
    ) -> None:
        if bool(file) == bool(link.strip()):
            raise RuleError(_("Give either an image or its address."))
        if file is None:
            await self.dispatcher.play(interaction, portraits.set_link, who, link)
            return
        pictures.require_size(file.filename, file.size)
        await self.dispatcher.consult(actor_of(interaction), lambda p: portraits.sitter(p, who))
        async with self._shrinking:
            webp = await asyncio.to_thread(pictures.shrunk, file.filename, await file.read())
        await self.dispatcher.play(interaction, portraits.set_image, who, webp)

    @app_commands.command()
    async def give(self, interaction: Interaction, who: Controlled, user: discord.User) -> None:
        """Hand a character to another player.

        Args:
            who: Which character
            user: Their new player
        """
        await self.dispatcher.play(interaction, characters.give, who, user.id)

    @app_commands.command()
    async def delete(self, interaction: Interaction, who: Controlled) -> None:
        """Delete a character or a prepared foe. Asks first.

        Args:
            who: Which character
        """
        await self.dispatcher.view(interaction, characters.delete, who)
