"""Answering one interaction. Nothing else makes a first response."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import InteractionResponseType as Response

from bot.cards.parcels import Component, Parcel, Route
from bot.delivery import api
from bot.delivery.failures import FAILURES, Cause, cause_of, report
from bot.delivery.payloads import EPHEMERAL, Json, edit_of, message_of, shows

DEFER_AFTER = 2.0
_LOADING = 1 << 7


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.answered = False
        self.discreet = False
        """The first response must be private, as Discord shows a command's options on it."""
        self.sent: int | None = None
        """The id of the last message that this posted."""
        self.expired = False
        """Discord takes nothing more through this interaction."""
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferral)
        self._deferral: asyncio.Task[None] | None = None
        self._placeholder_waits = False

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Reply":
        """The first call starts the clock."""
        if "reply" not in interaction.extras:
            interaction.extras["reply"] = cls(interaction)
        reply: Reply = interaction.extras["reply"]
        return reply

    @property
    def from_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    @property
    def _from_menu(self) -> bool:
        """A client cannot pick that option again until the message is edited, if only emptily."""
        return "values" in (self.interaction.data or {})

    @property
    def untouched(self) -> bool:
        """Whether the first response is still free to be a form, or an edit of what was pressed."""
        return not (self.answered or self.expired or self._deferral)

    def abandon(self) -> None:
        self._timer.cancel()

    async def send(
        self, parcel: Parcel, files: Sequence[discord.File] = (), in_place: bool = False
    ) -> None:
        """`in_place` replaces the message that was pressed, if that is still possible."""
        self._timer.cancel()
        # An upload can take longer than a first response may.
        if self.untouched and (files or (self.discreet and parcel.route is Route.TABLE)):
            self._start_deferral()
        if self._deferral is not None:
            await self._deferral
        try:
            if self.answered or not await self._respond(parcel, files, in_place):
                await self._follow_up(parcel, files)
        except discord.HTTPException as error:
            self.expired |= cause_of(error) is Cause.EXPIRED
            raise

    async def redraw_pressed(self, parcel: Parcel) -> None:
        """Only tidiness: a stale button is refused."""
        if self.untouched:
            self._timer.cancel()
            with suppress(*FAILURES):
                await self._first_response(Response.message_update, edit_of(parcel))

    async def note(self, text: str) -> None:
        """A private word, which is not worth a second try."""
        if not self.expired:
            with suppress(*FAILURES):
                await self.send(Parcel(Route.ACTOR, 0, self.interaction.user.id, text))

    async def open_form(self, form: Component) -> None:
        self._timer.cancel()
        if not self.untouched:
            await self.note("That took too long to open. Try it again.")
            return
        try:
            await api.respond(self.interaction, Response.modal, form)
            if self._from_menu:
                await api.edit_response(self.interaction, {})
        except FAILURES as error:
            report(f"the form of interaction {self.interaction.id}", error)

    async def _respond(self, parcel: Parcel, files: Sequence[discord.File], in_place: bool) -> bool:
        """False if the first response turns out to have been something else."""
        if in_place:
            kind, data = Response.message_update, edit_of(parcel)
        elif self._from_menu:
            await self._first_response(Response.message_update, {})
            return False
        else:
            kind, data = (
                Response.channel_message,
                message_of(parcel, parcel.route is not Route.TABLE),
            )
        earlier = await self._first_response(kind, data, files)
        return earlier is None or shows(earlier, parcel)

    async def _first_response(
        self, kind: Response, data: Json, files: Sequence[discord.File] = ()
    ) -> Json | None:
        """Returns the response that was there already, if there was one.

        discord.py retries after a 5xx, even when Discord had carried the request out.
        """
        try:
            self.sent = await api.respond(self.interaction, kind, data, files)
        except discord.HTTPException as error:
            if cause_of(error) is not Cause.ANSWERED:
                raise
            self.answered = True
            earlier = await api.response(self.interaction)
            self.sent = int(earlier["id"])
            return earlier
        self.answered = True
        return None

    async def _follow_up(self, parcel: Parcel, files: Sequence[discord.File]) -> None:
        interaction, private = self.interaction, parcel.route is not Route.TABLE
        if self._placeholder_waits:
            # Whatever comes first fills the private placeholder, so a public result comes second.
            if private:
                await api.edit_response(interaction, edit_of(parcel), files)
                self._placeholder_waits = False
                return
            await api.edit_response(interaction, {"content": "Done. The result follows."})
            self._placeholder_waits = False
        self.sent = await api.follow_up(interaction, message_of(parcel, private), files)

    def _start_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Always private: a public deferral would make a hidden result public.
        try:
            thinking = Response.deferred_channel_message
            earlier = await self._first_response(thinking, {"flags": EPHEMERAL})
            self._placeholder_waits = earlier is None or bool(earlier["flags"] & _LOADING)
        except FAILURES as error:
            report(f"the deferral of interaction {self.interaction.id}", error)
            self.expired = True
