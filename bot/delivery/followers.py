"""Keeping the message of each card that follows the table up to date.

A key has one message, its newest: an earlier one loses its buttons. The message's id and its
narration are stored in a ref, so nothing is ever read back from Discord.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

import discord

from bot.cards.outgoing import Outgoing, Route
from bot.cards.parcels import Payload
from bot.delivery.channels import Channels
from bot.delivery.failures import FAILURES, Cause, RestingError, cause_of
from bot.delivery.outbox import Owed
from bot.delivery.payloads import main_payload, payloads
from bot.delivery.reply import Reply
from bot.store.errors import StoreError
from bot.store.message_refs import (
    MessageRef,
    card_key,
    find_ref,
    put_ref,
    story_in,
    story_tag,
    swap_ref,
)
from bot.store.store import Store

_OUT_OF_REACH = (Cause.MESSAGE_GONE, Cause.CHANNEL_GONE, Cause.TOO_OLD)


@dataclass(eq=False)
class Follower:
    newest: Owed
    shown: Owed | None = None
    ref: MessageRef | None = None
    loaded: bool = False
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    in_flight: int = 0
    begun: int = 0

    @contextmanager
    def editing(self) -> Iterator[Outgoing]:
        """Edits that cross may land in any order, so neither counts as shown."""
        item, alone = self.newest, not self.in_flight
        self.in_flight += 1
        self.begun += 1
        self.shown, mine = None, self.begun
        try:
            yield item.message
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
        follower, pressed = self._followers[_key(item)], reply.interaction.message
        if pressed is None or pressed.flags.ephemeral or not item.message.whole:
            return False
        ref = await self._ref(follower)
        if not (ref and ref.message == pressed.id and reply.untouched):
            return False
        with follower.editing() as newest:
            await reply.send_payload(_redrawn(newest, ref), private=False, in_place=True)
        await self._tidy(follower)
        return True

    async def posted(self, item: Owed, id: int) -> None:
        """It has been sent, so nothing here may fail it."""
        follower, message = self._followers[_key(item)], item.message
        new = MessageRef(message.channel, id, story_tag(message.user, message.story))
        with suppress(*FAILURES, RestingError, StoreError):
            if follower.ref and follower.ref.message > id:
                old: MessageRef | None = new
            else:
                # At once, as its buttons can already be pressed.
                follower.ref, follower.loaded, follower.shown = new, True, item
                follower.begun += 1
                old = await self._store.write(swap_ref, _key(item), item.guild, new)
            if old and old.message != (follower.ref or new).message:
                await self._edit(old, message.stub())
        await self._tidy(follower)

    async def catch_up(self, item: Owed) -> None:
        await self._catch_up(self._followers[_key(item)])

    async def _tidy(self, follower: Follower) -> None:
        """Whoever outdated the card owes its redraw, so this one may fail."""
        with suppress(*FAILURES, RestingError, StoreError):
            await self._catch_up(follower)

    async def _catch_up(self, follower: Follower) -> None:
        await self._ref(follower)
        async with follower.lock:
            # Of several edits in flight, the last to land comes back here.
            while (ref := follower.ref) and not follower.in_flight:
                item = follower.newest
                if follower.shown is not item:
                    with follower.editing() as message:
                        if await self._edit(ref, message):
                            continue
                elif not item.message.last:
                    return
                if follower.ref is ref:
                    follower.ref = None
                    await self._store.write(put_ref, _key(item), item.guild, None)

    async def _ref(self, follower: Follower) -> MessageRef | None:
        if not follower.loaded:
            ref = await self._store.read(find_ref, _key(follower.newest))
            if not follower.loaded:
                follower.ref, follower.loaded = ref, True
        return follower.ref

    async def _edit(self, ref: MessageRef, message: Outgoing) -> bool:
        """False if the message can never be edited again."""
        edit = _redrawn(message, ref).as_edit()
        try:
            await self._channels.open(ref.channel).edit(ref.message, edit)
        except discord.HTTPException as error:
            if cause_of(error) not in _OUT_OF_REACH:
                raise
            return False
        return True


def _redrawn(message: Outgoing, ref: MessageRef) -> Payload:
    """An edit is of one message, so its narration gives way to a card that needs the room."""
    if message.route is Route.TABLE and not message.whole:
        message = message.without_text()
    narrated, *more = payloads(message.with_story(story_in(ref.tag)))
    return main_payload(message) if more else narrated


def _key(item: Owed) -> str:
    return card_key(item.message.campaign, item.message.key)
