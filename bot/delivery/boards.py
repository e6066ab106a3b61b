"""Keeping each channel's board up to date, with one edit in flight at a time."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.cards.board import board, closed_board
from bot.cards.card import Card
from bot.cards.parcels import Packer, Parcel
from bot.delivery.payloads import message_of
from bot.store.slots import Slot, find_slot, put_slot
from bot.store.store import Store
from rules.table.table import Table

# The message is gone, too old to edit any more, or in an archived thread.
_POST_ANEW = {10008, 30046, 50083}


@dataclass(slots=True)
class _Board:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    wanted: Table | None = None
    slot: Slot | None = None
    shown: Parcel | None = None


class Boards:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store
        self._boards: dict[int, _Board] = {}

    def want(self, table: Table) -> None:
        """Called in commit order, so the last table given is the newest."""
        if table.channel not in self._boards:
            self._boards[table.channel] = _Board()
        self._boards[table.channel].wanted = table

    async def catch_up(self, channel: int) -> None:
        """Returns once the board shows what was wanted, or something newer."""
        if (state := self._boards.get(channel)) is None:
            return
        async with state.lock:
            if (table := state.wanted) is None:
                return
            await self._show(state, table)
            if state.wanted is table:
                state.wanted = None
                if table.conflict is None:
                    del self._boards[channel]

    def doubt(self, channel: int) -> None:
        """Edit next time even if nothing has changed, to find out if the board was deleted."""
        if state := self._boards.get(channel):
            state.shown = None

    async def _show(self, state: _Board, table: Table) -> None:
        key, conflict = f"board:{table.channel}", table.conflict
        tag = f"{conflict.id} {conflict.name}" if conflict else ""
        state.slot = state.slot or await self._store.read(find_slot, key)
        if state.slot and state.slot.tag != tag:
            await self._take_down(state.slot)
            await self._store.write(put_slot, key, None, None)
            state.slot = state.shown = None
        if conflict is None:
            return
        parcel = _parcel(board(table, conflict), table.channel)
        if parcel != state.shown and not (state.slot and await self._edit(state.slot, parcel)):
            channel = self._client.get_partial_messageable(table.channel)
            message = await channel.send(**message_of(parcel))
            state.slot = Slot(table.channel, message.id, tag)
            await self._store.write(put_slot, key, table.campaign.guild, state.slot)
            with suppress(discord.HTTPException):
                await message.pin()
        state.shown = parcel

    async def _edit(self, slot: Slot, parcel: Parcel) -> bool:
        try:
            await self._message(slot).edit(**message_of(parcel, editing=True))
        except discord.HTTPException as error:
            if error.code not in _POST_ANEW:
                raise
            return False
        return True

    async def _take_down(self, slot: Slot) -> None:
        name = slot.tag.partition(" ")[2]
        if await self._edit(slot, _parcel(closed_board(name), slot.channel)):
            with suppress(discord.HTTPException):
                await self._message(slot).unpin()

    def _message(self, slot: Slot) -> discord.PartialMessage:
        return self._client.get_partial_messageable(slot.channel).get_partial_message(slot.message)


def _parcel(card: Card, channel: int) -> Parcel:
    return Packer(user=0).pack([card], channel)[0]
