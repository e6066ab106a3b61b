"""Keeping each channel's board up to date, with one edit in flight at a time."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from hashlib import blake2b

import discord

from bot.cards.renderer import Json, Payload
from bot.delivery.channels import Channels
from bot.delivery.failures import FAILURES, Cause, cause_of, report
from bot.delivery.notices import PINS_FULL, no_pins
from bot.delivery.payloads import board_payload, closed_payload
from bot.delivery.reply import Reply
from bot.store.message_refs import MessageRef, board_key
from bot.store.store import Store
from rules.state.table import Table

REMEMBERED = 2000
OLD = timedelta(hours=1)
OLD_EDIT_SECONDS = 2
_POST_ANEW = (Cause.MESSAGE_GONE, Cause.TOO_OLD, Cause.ARCHIVED)


@dataclass(slots=True)
class _Board:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    table: Table | None = None
    """The newest, until it is shown. The three counts below number these tables."""
    wanted: int = 0
    tried: int = 0
    done: int = 0
    ref: MessageRef | None = None
    stored: MessageRef | None = None
    """As the database has it."""
    shown: Payload | None = None
    posting: bool = False
    """A post was begun and never answered, so Discord may have it."""


class Boards:
    def __init__(self, channels: Channels, store: Store) -> None:
        self._channels = channels
        self._store = store
        self._boards: dict[int, _Board] = {}

    def want(self, table: Table) -> None:
        """Called in commit order, so the last table given is the newest."""
        if (state := self._boards.get(table.channel)) is None:
            state = self._boards[table.channel] = _Board()
        state.table = table
        state.wanted += 1

    def doubt(self, channel: int) -> None:
        """Edit next time even if nothing has changed, to find out if the board was deleted."""
        self._boards[channel].shown = None

    async def catch_up(self, channel: int, reply: Reply | None) -> bool:
        """Whether the board now shows what was wanted, or something newer.

        Callers who waited for the same edit share its outcome; only the one who made it raises.
        """
        if (state := self._boards.get(channel)) is None:
            return True
        mine = state.wanted
        async with state.lock:
            if state.tried < mine and state.table is not None:
                state.tried = state.wanted
                await self._show(state, state.table, reply)
                state.done = state.tried
                if state.done == state.wanted:
                    state.table = None
        return state.done >= mine

    def tidy(self) -> None:
        """A board that is forgotten here is found again in the database."""
        if len(self._boards) > REMEMBERED:
            self._boards = {id: b for id, b in self._boards.items() if _is_busy(b)}

    async def _show(self, state: _Board, table: Table, reply: Reply | None) -> None:
        conflict = table.conflict
        tag = f"{conflict.id} {conflict.name}" if conflict else ""
        if state.ref is None and state.stored is None:
            state.ref = state.stored = await self._store.find_ref(board_key(table.channel))
        if state.ref and state.ref.tag != tag:
            await self._take_down(state.ref, table)
            state.ref = state.shown = None
        if conflict is None:
            await self._store_ref(state, table)
        elif (payload := board_payload(table, conflict)) != state.shown:
            await self._draw(state, table, payload, tag, reply)

    async def _draw(
        self, state: _Board, table: Table, payload: Payload, tag: str, reply: Reply | None
    ) -> None:
        old, doubted = state.ref, state.shown is None
        state.shown = None  # An edit that fails may have landed all the same.
        message = await self._edit_promptly(old, payload) if old else None
        if message is None:
            occasion = f"{table.campaign.id} {table.channel} {tag} {old}"
            retried, state.posting = state.posting, True
            message = await self._post(table.channel, payload, occasion)
            if retried or reply is None or int(message["id"]) < reply.interaction.id:
                # It may be the one that Discord took earlier, of an older state.
                await self._channels.open(table.channel).edit(int(message["id"]), payload.as_edit())
            state.posting = False
            state.ref, doubted = MessageRef(table.channel, int(message["id"]), tag), True
            if old:
                await self._delete(old)
        # Before the pin, or a crash could leave a pinned board that nothing knows of.
        await self._store_ref(state, table)
        if doubted and not message["pinned"]:
            await self._pin(table.channel, int(message["id"]), reply)
        state.shown = payload

    async def _store_ref(self, state: _Board, table: Table) -> None:
        if state.ref != state.stored:
            key = board_key(table.channel)
            await self._store.swap_ref(key, table.campaign.guild, state.ref)
            state.stored = state.ref

    async def _post(self, channel_id: int, payload: Payload, occasion: str) -> Json:
        """After a crash, the nonce has Discord hand back the board that it already took."""
        channel = self._channels.open(channel_id)
        nonce = blake2b(occasion.encode(), digest_size=12).hexdigest()
        try:
            return await channel.post(payload.as_new(), nonce)
        except discord.HTTPException as error:
            if cause_of(error) is not Cause.MESSAGE_GONE:
                raise
            return await channel.post(payload.as_new())

    async def _edit_promptly(self, ref: MessageRef, payload: Payload) -> Json | None:
        """Discord caps edits of an old message with a 429, which discord.py sleeps through."""
        if discord.utils.utcnow() - discord.utils.snowflake_time(ref.message) < OLD:
            return await self._edit(ref, payload)
        with suppress(TimeoutError):
            async with asyncio.timeout(OLD_EDIT_SECONDS):
                return await self._edit(ref, payload)
        return None

    async def _edit(self, ref: MessageRef, payload: Payload) -> Json | None:
        try:
            return await self._channels.open(ref.channel).edit(ref.message, payload.as_edit())
        except discord.HTTPException as error:
            if cause_of(error) not in _POST_ANEW:
                raise
            return None

    async def _delete(self, ref: MessageRef) -> None:
        """A board that cannot be edited would go on showing an old state."""
        with suppress(*FAILURES):
            await self._channels.open(ref.channel).delete(ref.message)

    async def _unpin(self, ref: MessageRef) -> None:
        with suppress(*FAILURES):
            await self._channels.open(ref.channel).unpin(ref.message)

    async def _take_down(self, ref: MessageRef, table: Table) -> None:
        name = ref.tag.partition(" ")[2]
        await self._edit(ref, closed_payload(table, name))
        await self._unpin(ref)

    async def _pin(self, channel: int, message: int, reply: Reply | None) -> None:
        try:
            await self._channels.open(channel).pin(message)
        except FAILURES as error:
            cause = report(f"a pin in {channel}", error)
            if reply and cause is Cause.FORBIDDEN:
                await reply.note(no_pins(reply.interaction))
            elif reply and cause is Cause.PINS_FULL:
                await reply.note(PINS_FULL)


def _is_busy(state: _Board) -> bool:
    return state.lock.locked() or state.tried < state.wanted
