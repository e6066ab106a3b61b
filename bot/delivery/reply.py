"""Answering one interaction. Nothing else makes a first response."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

import discord

from bot.cards.parcels import Component, Parcel, Route
from bot.delivery.payloads import FormModal, Rows, message_of

DEFER_AFTER = 2.0


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)
        self._deferral: asyncio.Task[Any] | None = None

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Reply":
        """The first call starts the clock."""
        if "reply" not in interaction.extras:
            interaction.extras["reply"] = cls(interaction)
        reply: Reply = interaction.extras["reply"]
        return reply

    def abandon(self) -> None:
        self._timer.cancel()

    async def send(
        self, parcel: Parcel, files: Sequence[discord.File] = (), in_place: bool = False
    ) -> None:
        """`in_place` replaces the message that was pressed, if that is still possible."""
        interaction, private = self.interaction, parcel.route is not Route.TABLE
        attached: dict[str, Any] = {"files": files} if files else {}
        if await self._placeholder_waits():
            # Whatever comes first fills the private placeholder, so a public result comes second.
            if private:
                await interaction.edit_original_response(**message_of(parcel), attachments=files)
                return
            await interaction.edit_original_response(content="Saved. The result follows.")
        if interaction.response.is_done():
            await interaction.followup.send(**message_of(parcel), **attached, ephemeral=private)
        elif in_place or self._is_own_card(parcel):
            await interaction.response.edit_message(**message_of(parcel, editing=True))
        else:
            message = message_of(parcel) | attached
            await interaction.response.send_message(**message, ephemeral=private)

    async def open_form(self, form: Component) -> bool:
        """False when it is too late: a form can only be the first response."""
        self._timer.cancel()
        if self._deferral is not None:
            return False
        await self.interaction.response.send_modal(FormModal(form))
        return True

    @property
    def from_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    async def retire_controls(self, prompts: Collection[str]) -> None:
        """Take a settled prompt's controls off the card that was pressed."""
        message, rows = self.interaction.message, self._pressed_rows()
        left = [
            row | {"components": kept}
            for row in rows
            if (kept := [c for c in row["components"] if not any(p in str(c) for p in prompts)])
        ]
        replaced = self.interaction.response.type is discord.InteractionResponseType.message_update
        if message is not None and left != rows and not replaced:
            # Only tidiness: a stale button is refused anyway.
            with suppress(discord.HTTPException):
                await message.edit(view=Rows(left))

    def _pressed_rows(self) -> list[Component]:
        message = self.interaction.message
        if message is None or message.flags.ephemeral:
            return []
        return [dict(row.to_dict()) for row in message.components]

    def _is_own_card(self, parcel: Parcel) -> bool:
        return bool(parcel.updates) and parcel.updates in str(self._pressed_rows())

    def _defer(self) -> None:
        # Always private: a public deferral would make a hidden result public.
        deferral = self.interaction.response.defer(ephemeral=True, thinking=True)
        self._deferral = asyncio.create_task(deferral)

    async def _placeholder_waits(self) -> bool:
        self._timer.cancel()
        deferral, self._deferral = self._deferral, None
        if deferral is not None:
            await deferral
        return deferral is not None
