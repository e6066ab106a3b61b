"""/table"""

from typing import Annotated

from discord import Attachment, Interaction, app_commands

from bot.cards.roll_tables import SAVE, table_form, table_list
from bot.cogs.base import GroupCog
from bot.cogs.decorators import narrated
from bot.cogs.options import Name
from bot.cogs.roll import Audience
from bot.cogs.transformers import Suggested
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.interactions import Uploaded
from bot.transfer import table_files
from rules.errors import RuleError
from rules.message import _
from rules.moves import roll_tables
from rules.state.secrets import Show

Saved = Annotated[str, Suggested(lambda play, _: roll_tables.Shelf(play).names())]


@app_commands.guild_only()
class RollTableCog(GroupCog, group_name="table"):
    """Random tables: encounters, loot, names, weather."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._files = table_files.TableFiles()
        dispatcher.handle(SAVE, self._save_from_form)

    @app_commands.command()
    async def save(
        self,
        interaction: Interaction,
        name: Name | None = None,
        entries: str | None = None,
        file: Attachment | None = None,
        dice: Name | None = None,
        secret: bool | None = None,
    ) -> None:
        """Save a table. With no entries or file, a form takes a pasted list.

        Args:
            name: What to call it; a file may have its own
            entries: Such as 1-3 2d4 goblins; 4-5 {Weather}; 6 nothing
            file: A list, CSV, Roll20's text or Foundry's JSON, of up to 1,000 rows
            dice: What it is rolled with; taken from the rows if left out
            secret: GM: only GMs see it or roll on it
        """
        if entries or file:
            await self._save(interaction, name or "", entries or "", file, dice or "", secret)
        else:
            form = table_form.function
            await self.dispatcher.view(interaction, form, name or "", dice or "", bool(secret))

    @app_commands.command()
    @narrated
    async def roll(
        self, interaction: Interaction, name: Saved, show: Audience | None = None
    ) -> None:
        """Roll on a table.

        Args:
            name: Which table
            show: Who sees it: everyone, me, gm (the GM and me), blind (only the GM), sealed (none)
        """
        await self.dispatcher.play(interaction, roll_tables.roll, name, show or Show.EVERYONE)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """See this campaign's tables, and roll one with a tap."""
        await self.dispatcher.call(interaction, table_list())

    @app_commands.command()
    async def delete(self, interaction: Interaction, name: Saved) -> None:
        """Delete a table of your own. A GM can delete any.

        Args:
            name: Which table
        """
        await self.dispatcher.play(interaction, roll_tables.delete, name)

    async def _save_from_form(
        self,
        interaction: Interaction,
        name: str = "",
        entries: str = "",
        file: Uploaded | None = None,
        dice: str = "",
        secret: bool = False,
    ) -> None:
        # A box left unticked is no wish to make a secret table public.
        await self._save(interaction, name, entries, file, dice, secret or None)

    async def _save(
        self,
        interaction: Interaction,
        name: str,
        entries: str,
        file: Attachment | None,
        dice: str,
        secret: bool | None,
    ) -> None:
        if file and entries.strip():
            raise RuleError(_("Give the rows or a file, not both."))
        if file:
            table_files.require_size(file.filename, file.size)
            drafts = await self._files.from_file(file.filename, await file.read(), dice)
        else:
            drafts = await self._files.from_text(entries, dice)
        await self.dispatcher.play(interaction, roll_tables.save, drafts, name.strip(), secret)
