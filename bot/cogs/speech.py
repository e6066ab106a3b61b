"""/say and /recap"""

from typing import Annotated

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cards import recap
from bot.cards.speech import speech_form
from bot.cogs.base import TableCog
from bot.cogs.options import names
from bot.cogs.transformers import Suggested
from rules.engine.play import Play
from rules.moves import speakers, speech


def _voices(play: Play, _: object) -> list[str]:
    known = list(filter(play.controls, play.table.known()))
    others = [who for who in known if not who.is_pc]
    return [*names(others), *speakers.npcs(play), *names(known)]


Voice = Annotated[str, Suggested(_voices)]


class SpeechCog(TableCog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.rename(as_="as")
    async def say(
        self,
        interaction: Interaction,
        text: Range[str, 1, speech.SPEECH_LIMIT] | None = None,
        as_: Voice | None = None,
    ) -> None:
        """Speak as your character. With no text, opens a form for a long post.

        Args:
            text: The words; [[d20+5]] in them rolls dice
            as_: Which character (a GM may type any name)
        """
        if text:
            await self.dispatcher.play(interaction, speech.say, text)
        else:
            await self.dispatcher.view(interaction, speech_form.function)

    @app_commands.command()
    @app_commands.guild_only()
    async def recap(self, interaction: Interaction) -> None:
        """Last time's story in this channel, and what is still open."""
        await self.dispatcher.view(interaction, recap.recap.function)
