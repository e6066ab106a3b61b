"""Keeping the message of each card that follows the table up to date.

A key has one message, its newest: an earlier one loses its buttons. The message's id and its
narration are stored in a slot, so nothing is ever read back from Discord.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

import discord

from bot.cards.parcels import Parcel, Route, with_story
from bot.delivery.channels import Channels
from bot.delivery.failures import FAILURES, Cause, RestingError, cause_of
from bot.delivery.outbox import Owed
from bot.delivery.payloads import edit_of
from bot.delivery.reply import Reply
from bot.store.errors import StoreError
from bot.store.slots import Slot, card_key, find_slot, put_slot, story_in, story_tag, swap_slot
from bot.store.store import Store

_OUT_OF_REACH = (Cause.MESSAGE_GONE, Cause.CHANNEL_GONE, Cause.TOO_OLD)


@dataclass(eq=False)
class Follower:
    newest: Owed
    shown: Owed | None = None
    slot: Slot | None = None
    loaded: bool = False
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    in_flight: int = 0
    begun: int = 0

    @contextmanager
    def editing(self) -> Iterator[Parcel]:
        """Edits that cross may land in any order, so neither counts as shown."""
        item, alone = self.newest, not self.in_flight
        self.in_flight += 1
        self.begun += 1
        self.shown, mine = None, self.begun
        try:
            yield item.parcel
            if alone and self.begun == mine:
                self.shown = item
        finally:
            self.in_flight -= 1


class Followers:
    def __init__(self, channels: Channels, store: Store) -> None:
        self._channels = channels
        self._store = store
        self._followers: WeakValueDictionary[str, Follower] = WeakValueDictionary()

    def want(self, item: Owed) -> Follower:
        """Called in commit order. Hold on to the result until the item has been sent."""
        follower = self._followers.setdefault(_key(item), Follower(item))
        follower.newest = item
        return follower

    async def replace_pressed(self, item: Owed, reply: Reply) -> bool:
        """Answer a press by redrawing its own card. False if it was made somewhere else.

        No press waits for another's edit, as each has its own three seconds.
        """
        follower, message = self._followers[_key(item)], reply.interaction.message
        if message is None or message.flags.ephemeral or not item.parcel.stub:
            return False
        slot = await self._slot(follower)
        if not (slot and slot.message == message.id and reply.untouched):
            return False
        with follower.editing() as newest:
            await reply.send(with_story(newest, story_in(slot.tag)), in_place=True)
        await self._tidy(follower)
        return True

    async def posted(self, item: Owed, message: int) -> None:
        """It has been sent, so nothing here may fail it."""
        follower, parcel = self._followers[_key(item)], item.parcel
        new = Slot(parcel.channel, message, story_tag(parcel.user, parcel.story))
        with suppress(*FAILURES, RestingError, StoreError):
            if follower.slot and follower.slot.message > message:
                old: Slot | None = new
            else:
                # At once, as its buttons can already be pressed.
                follower.slot, follower.loaded, follower.shown = new, True, item
                follower.begun += 1
                old = await self._store.write(swap_slot, _key(item), item.guild, new)
            if old and old.message != (follower.slot or new).message:
                await self._edit(old, Parcel(Route.REDRAW, old.channel, 0, parcel.stub))
        await self._tidy(follower)

    async def catch_up(self, item: Owed) -> None:
        await self._catch_up(self._followers[_key(item)])

    async def _tidy(self, follower: Follower) -> None:
        """Whoever outdated the card owes its redraw, so this one may fail."""
        with suppress(*FAILURES, RestingError, StoreError):
            await self._catch_up(follower)

    async def _catch_up(self, follower: Follower) -> None:
        await self._slot(follower)
        async with follower.lock:
            # Of several edits in flight, the last to land comes back here.
            while (slot := follower.slot) and not follower.in_flight:
                item = follower.newest
                if follower.shown is not item:
                    with follower.editing() as parcel:
                        if await self._edit(slot, parcel):
                            continue
                elif not item.parcel.last:
                    return
                if follower.slot is slot:
                    follower.slot = None
                    await self._store.write(put_slot, _key(item), item.guild, None)

    async def _slot(self, follower: Follower) -> Slot | None:
        if not follower.loaded:
            slot = await self._store.read(find_slot, _key(follower.newest))
            if not follower.loaded:
                follower.slot, follower.loaded = slot, True
        return follower.slot

    async def _edit(self, slot: Slot, parcel: Parcel) -> bool:
        """False if the message can never be edited again."""
        if parcel.route is Route.TABLE and not parcel.stub:
            parcel = replace(parcel, text="")
        edit = edit_of(with_story(parcel, story_in(slot.tag)))
        try:
            await self._channels.open(slot.channel).edit(slot.message, edit)
        except discord.HTTPException as error:
            if cause_of(error) not in _OUT_OF_REACH:
                raise
            return False
        return True


def _key(item: Owed) -> str:
    return card_key(item.parcel.campaign, item.parcel.updates)
