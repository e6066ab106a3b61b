"""Changing the public card whose button was pressed."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.cards.parcels import Component, Parcel, Route
from bot.cards.settled import settled_text, tone_shown
from bot.delivery import api
from bot.delivery.channels import Channels
from bot.delivery.failures import FAILURES, RestingError
from bot.delivery.payloads import Json, edit_of
from bot.delivery.reply import Reply
from rules.table.prompt import Prompt
from rules.table.table import Table


@dataclass(slots=True)
class _Edits:
    newest: Parcel
    in_flight: int = 0
    crossed: bool = False
    through: discord.Interaction | None = None
    """An interaction whose edit went through, so that its token can make another."""


class PressedCards:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels
        self._edits: dict[int, _Edits] = {}

    async def replace(self, reply: Reply, parcel: Parcel) -> bool:
        """False unless the parcel is a new state of the card that was pressed.

        Called in commit order. No press waits for another, as each has its own three seconds;
        edits that crossed may have landed in any order, so the newest is then sent once more.
        """
        message = reply.interaction.message
        if not (message and reply.untouched and parcel.updates in str(_public_rows(message))):
            return False
        edits = self._edits.setdefault(message.id, _Edits(parcel))
        edits.newest, edits.crossed = parcel, edits.in_flight > 0
        edits.in_flight += 1
        try:
            await reply.send(parcel, in_place=True)
            edits.through = reply.interaction
        finally:
            while edits.in_flight == 1 and edits.crossed and edits.through:
                edits.crossed = False
                with suppress(*FAILURES):
                    await api.edit_response(edits.through, edit_of(edits.newest))
            edits.in_flight -= 1
            if not edits.in_flight:
                del self._edits[message.id]
        return True

    async def retire(
        self, message: discord.Message, prompts: Collection[Prompt], before: Table
    ) -> None:
        """Take settled prompts off a card. Only tidiness: a stale button is refused."""
        rows = _public_rows(message)
        shown = [prompt for prompt in prompts if prompt.id in str(rows)]
        if not shown:
            return
        left = [
            row | {"components": kept}
            for row in rows
            if (kept := [c for c in row["components"] if not any(p.id in str(c) for p in shown)])
        ]
        edit: Json = {"components": left}
        was = "".join(embed.description or "" for embed in message.embeds)
        if (text := settled_text(was, shown, before)) != was:
            colour = tone_shown(text).colour
            edit = edit_of(Parcel(Route.TABLE, message.channel.id, 0, text, colour, left))
        with suppress(*FAILURES, RestingError):
            await self._channels.open(message.channel.id).edit(message.id, edit)


def _public_rows(message: discord.Message) -> list[Component]:
    return [] if message.flags.ephemeral else [dict(row.to_dict()) for row in message.components]
