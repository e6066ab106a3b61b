"""Answering one interaction. Nothing else makes a first response."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord
from discord import InteractionResponseType as Response

from bot.cards.blocks import File
from bot.cards.forms import Form
from bot.cards.outgoing import Outgoing, Route, note
from bot.cards.renderer import EPHEMERAL, Json, Payload, main_of
from bot.delivery import api
from bot.delivery.failures import FAILURES, Cause, cause_of, report
from bot.delivery.on_show import Sent, as_pressed
from bot.delivery.payloads import form_payload, payloads, renderer_for
from bot.locales.languages import language
from rules.languages import nearest
from rules.message import Text, _

DEFER_AFTER = 2.0
_LOADING = 1 << 7


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.language = nearest(interaction.locale.value)
        self.answered = False
        self.discreet = False
        """The first response must be private, as Discord shows a command's options on it."""
        self._sent: int | None = None
        """The id of the last message that this posted."""
        self._followed = False
        """What is being sent will be edited later, so its id is needed."""
        self.expired = False
        """Discord takes nothing more through this interaction."""
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferral)
        self._deferral: asyncio.Task[None] | None = None
        self._placeholder_waits = False
        self._attempts = 0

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
    def _from_container(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.components_v2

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

    async def send(self, message: Outgoing, in_place: bool = False) -> Sent | None:
        """Returns its main message, if that is a new one and follows the table."""
        self._followed = bool(message.key)
        if message.has_files and not self.interaction.app_permissions.attach_files:
            message = message.without_pictures()
        boxed, main = True if in_place and self._from_container else None, None
        for payload in payloads(self._for_reader(message), boxed):
            await self.send_payload(payload, message.route is not Route.TABLE, in_place)
            if payload.main and self._sent and message.key:
                main = Sent(self._sent, payload)
        return main

    async def send_payload(self, payload: Payload, private: bool, in_place: bool = False) -> None:
        """`in_place` replaces the message that was pressed, if that is still possible."""
        self._timer.cancel()
        if self.untouched and (payload.slow or (self.discreet and not private)):
            self._start_deferral()
        if self._deferral is not None:
            await self._deferral
        try:
            if self.answered or not await self._respond(payload, private, in_place):
                await self._follow_up(payload, private)
        except discord.HTTPException as error:
            self.expired |= cause_of(error) is Cause.EXPIRED
            raise

    async def redraw_pressed(self, message: Outgoing) -> None:
        """Only tidiness: a stale button is refused."""
        if not (self.untouched and (pressed := self.interaction.message)):
            return
        self._timer.cancel()
        message = self._for_reader(message)
        if message.has_text:
            boxed = True if self._from_container else None
            edit = main_of(payloads(message.without_files(), boxed))
        else:
            edit = renderer_for(message).controls(message, as_pressed(pressed))
        with suppress(*FAILURES):
            await self._first_response(Response.message_update, edit.as_edit())

    async def note(self, text: Text) -> None:
        """A private word, which is not worth a second try."""
        if not self.expired:
            with suppress(*FAILURES):
                await self.send(note(text))

    async def open_form(self, form: Form) -> None:
        self._timer.cancel()
        if not self.untouched:
            await self.note(_("That took too long to open. Try it again."))
            return
        try:
            modal = form_payload(form, self.interaction.user.id, self.language)
            await api.respond(self.interaction, Response.modal, modal)
            if self._from_menu:
                await api.edit_response(self.interaction, {})
        except FAILURES as error:
            report(f"the form of interaction {self.interaction.id}", error)

    def _for_reader(self, message: Outgoing) -> Outgoing:
        if message.route is Route.TABLE or message.language == self.language:
            return message
        return replace(message, language=self.language)

    async def _respond(self, payload: Payload, private: bool, in_place: bool) -> bool:
        """False if the first response turns out to have been something else."""
        if in_place:
            kind, data = Response.message_update, payload.as_edit()
        elif self._from_menu:
            await self._first_response(Response.message_update, {})
            return False
        else:
            kind, data = Response.channel_message, payload.as_new(private)
        return await self._first_response(kind, data, payload.files) is None or self._attempts == 1

    async def _first_response(
        self, kind: Response, data: Json, files: Sequence[File] = ()
    ) -> int | None:
        """Returns the flags of the response that was there already, if there was one.

        discord.py retries after a 5xx, even when Discord had carried the request out. So
        on a first attempt, the response that is there already is this very one.
        """
        self._attempts += 1
        try:
            self._sent = await api.respond(self.interaction, kind, data, files, self._followed)
        except discord.HTTPException as error:
            if cause_of(error) is not Cause.ANSWERED:
                raise
            self.answered = True
            earlier = await api.response(self.interaction)
            self._sent = int(earlier["id"])
            return int(earlier["flags"])
        self.answered = True
        return None

    async def _follow_up(self, payload: Payload, private: bool) -> None:
        interaction, files = self.interaction, payload.files
        if self._placeholder_waits:
            # Whatever comes first fills the private placeholder, so a public result comes second.
            if private:
                await api.edit_response(interaction, payload.as_edit(), files)
                self._placeholder_waits = False
                return
            done = {"content": language(self.language).markdown(_("Done. The result follows."))}
            await api.edit_response(interaction, done)
            self._placeholder_waits = False
        self._sent = await api.follow_up(
            api.Webhook.of(interaction), payload.as_new(private), files
        )

    def _start_deferral(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Always private: a public deferral would make a hidden result public.
        try:
            thinking = Response.deferred_channel_message
            earlier = await self._first_response(thinking, {"flags": EPHEMERAL})
            self._placeholder_waits = earlier is None or bool(earlier & _LOADING)
        except FAILURES as error:
            report(f"the deferral of interaction {self.interaction.id}", error)
            self.expired = True
