"""Roll this, under Apps in a message's menu."""

import re
from collections.abc import Iterator, Sequence

from discord import Interaction, Message, MessageSnapshot, app_commands
from discord.components import Component, Container, SectionComponent, TextDisplay

from bot.cards.plain import plain
from bot.cogs.base import TableCog
from bot.cogs.decorators import anywhere
from rules.moves.found_rolls import roll_found
from rules.state.secrets import Show

_TIMES = re.compile(r"(?<=[0-9)])\*(?=[0-9(]|d[0-9])")


class RollThisCog(TableCog):
    def menus(self) -> Sequence[app_commands.ContextMenu]:
        return [anywhere(app_commands.ContextMenu(name="Roll this", callback=self.roll_this))]

    async def roll_this(self, interaction: Interaction, message: Message) -> None:
        """Roll the dice that a message holds."""
        parts: list[Message | MessageSnapshot] = [message, *message.message_snapshots]
        lines = [line for part in parts for text in _texts(part) for line in text.splitlines()]
        if message.author == interaction.client.user:
            # Our small print repeats a roll's dice, to say what its names stood for.
            lines = [line for line in lines if not line.startswith("-# ")]
        show = Show.ME if message.flags.ephemeral else Show.EVERYONE
        await self.dispatcher.play(interaction, roll_found, _as_read(lines), show)


def _as_read(lines: Sequence[str]) -> str:
    """In "2*1d6+3*2" the stars are signs, whatever Discord makes of them."""
    return plain(_TIMES.sub("×", "\n".join(lines))).replace("||", "")


def _texts(message: Message | MessageSnapshot) -> Iterator[str]:
    yield message.content
    for embed in message.embeds:
        yield from (embed.title or "", embed.description or "")
        yield from (f"{field.name}: {field.value}" for field in embed.fields)
    yield from _displayed(message.components)


def _displayed(components: Sequence[Component]) -> Iterator[str]:
    for component in components:
        if isinstance(component, TextDisplay):
            yield component.content
        elif isinstance(component, Container | SectionComponent):
            yield from _displayed(component.children)
