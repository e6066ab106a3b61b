"""Sending what a move owes, now or after a crash or an outage."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import aiohttp
import discord
import orjson
from sqlalchemy import Row, select

from bot.cards.markup import small
from bot.cards.parcels import Parcel, Route
from bot.cards.render import peek_lines
from bot.delivery.boards import Boards
from bot.delivery.payloads import message_of
from bot.delivery.reply import Reply
from bot.store import schema
from bot.store.batch import Batch
from bot.store.records import secret_for_delivery
from bot.store.shelf import Shelf
from bot.store.slots import Slot, find_slot, put_slot
from bot.store.store import Store

log = logging.getLogger(__name__)

LATE = small("Late: this was saved earlier, but could not be shown then.")
_DMS_CLOSED = {50007, 50278, 40003}
_RECENT_REPLIES = 500
_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


@dataclass(frozen=True, slots=True)
class Owed:
    action: int
    number: int
    guild: int | None
    parcel: Parcel


class Courier:
    def __init__(self, client: discord.Client, store: Store) -> None:
        self._client = client
        self._store = store
        self.boards = Boards(client, store)
        self.in_hand: set[int] = set()
        """Interactions' actions that are being saved or sent, which a sweep leaves alone."""
        self._recent: dict[tuple[int, int], Reply] = {}

    def remember(self, reply: Reply, channel: int, user: int) -> None:
        """A player's last interaction is a private way to reach them when their DMs are closed."""
        self._recent.pop((channel, user), None)
        self._recent[channel, user] = reply
        if len(self._recent) > _RECENT_REPLIES:
            del self._recent[next(iter(self._recent))]

    async def deliver(self, owed: Sequence[Owed], reply: Reply | None) -> None:
        for item in owed:
            try:
                await self._send(item, reply)
            except _FAILURES as error:
                log.warning("Could not send %s.%s: %s", item.action, item.number, error)
                if not isinstance(error, discord.HTTPException) or error.status >= 429:
                    continue
            self._clear(item)

    async def uncover(self, parcel: Parcel) -> Parcel:
        """Add a secret's faces to a private parcel, at the last moment."""
        if not parcel.peek or parcel.route is Route.TABLE:
            return parcel
        secret = await self._store.read(secret_for_delivery, parcel.peek)
        title, _, rest = parcel.text.partition("\n")
        lines = [title, *(peek_lines(secret) if secret else ()), rest]
        return replace(parcel, text="\n".join(lines).strip(), peek="")

    async def sweep(self) -> None:
        """Send whatever was saved and never shown."""
        owed = await self._store.writer.submit(self._find_owed)
        actions = {item.action for item in owed}
        self.in_hand |= actions
        try:
            await self.deliver(owed, None)
        finally:
            self.in_hand -= actions

    def _find_owed(self, batch: Batch) -> list[Owed]:
        connection = batch.direct()
        query = select(schema.owed).order_by(schema.owed.c.at, schema.owed.c.number)
        rows = [row for row in connection.execute(query) if row.action not in self.in_hand]
        owed = [_owed(row) for row in rows]
        for row, item in zip(rows, owed, strict=True):
            if item.parcel.route is Route.BOARD and (
                table := Shelf(connection, ()).table(row.campaign, item.parcel.channel)
            ):
                self.boards.want(table)
        return owed

    def _clear(self, item: Owed) -> None:
        self._store.writer.send(lambda batch: batch.clear_owed(item.action, item.number))

    async def _send(self, item: Owed, reply: Reply | None) -> None:
        parcel = await self.uncover(item.parcel)
        if parcel.route is Route.BOARD:
            await self.boards.catch_up(parcel.channel)
            return
        if reply is None:
            parcel = replace(parcel, text=f"{parcel.text}\n{LATE}")
        elif parcel.route is not Route.DM and parcel.channel == reply.interaction.channel_id:
            try:
                await reply.send(parcel)
                return
            except discord.HTTPException as error:
                log.warning("Interaction %s went unanswered: %s", reply.interaction.id, error)
        if parcel.route is Route.TABLE:
            await self._client.get_partial_messageable(parcel.channel).send(**message_of(parcel))
        else:
            await self._send_privately(replace(parcel, rows=[]), item.guild)

    async def _send_privately(self, parcel: Parcel, guild: int | None) -> None:
        try:
            await self._dm(parcel, guild)
        except discord.HTTPException as error:
            reply = self._recent.get((parcel.channel, parcel.user))
            if error.code not in _DMS_CLOSED or reply is None:
                raise
            await reply.send(parcel)

    async def _dm(self, parcel: Parcel, guild: int | None) -> None:
        slot = await self._store.read(find_slot, parcel.slot) if parcel.slot else None
        if slot is not None:
            channel = self._client.get_partial_messageable(slot.channel)
            try:
                await channel.get_partial_message(slot.message).edit(**message_of(parcel))
                return
            except discord.NotFound:
                pass
        dm = await self._client.create_dm(discord.Object(parcel.user))
        message = await dm.send(**message_of(parcel))
        if parcel.slot:
            await self._store.write(put_slot, parcel.slot, guild, Slot(dm.id, message.id))


def stored(parcel: Parcel) -> str:
    return orjson.dumps(parcel).decode()


def _owed(row: Row[Any]) -> Owed:
    fields = orjson.loads(row.parcel)
    return Owed(
        row.action, row.number, row.guild, Parcel(**fields | {"route": Route(fields["route"])})
    )
